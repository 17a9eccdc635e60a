# Each line is a regular expression, matched as whole words in any case. <name> stands for another list of this file.

# Headings, matched in full
must_heading: |
  (?:(?:key|core|main|minimum|basic|essential|required|mandatory|job|role|position|candidate|technical|personal|general|relevant|additional|other|physical|your|our|the|summary of|qual|necessary) ){0,3}<asked>(?:(?:,| and/or| and|,? &|, and| ?/) ?(?:\w+ )?<asked>| <asked>){0,3}(?: required| needed)?
  essentials?|required|mandatory|must[- ]haves?|person spec(?:ification)?|about you|who you are|(?:your|candidate) profile|the person
  (?:the|our) (?:ideal|successful|right) (?:candidate|applicant|person)|ideal candidate
  (?:what|who) (?:we(?:['’]re| are)|are we) looking for|what we (?:need|ask|expect|require)(?: from you| of you)?|what it takes
  (?:what )?you(?:['’]ll| will| must| should)? (?:need|bring|have|offer|be bringing)(?: to succeed| to the (?:role|team|table))?
  successful (?:applicants|candidates) will have|minimum \w+ required
asked: |
  requirements?|qualifications?|skills?(?: ?set)?|experience|criteria|competenc(?:ies|es)|knowledge|abilities|education|attributes|qualities|background|certifications?|licen[cs]es?|licensure|expertise|(?:security )?clearance
nice_heading: |
  (?:preferred|desirable|desired|additional preferred|bonus|optional)(?: <asked>(?:(?:,| and| &| ?/) ?<asked>){0,2})?(?<!bonus)
  (?:nice|good|great)[- ]to[- ]haves?|bonus points(?: for| if)?(?: you(?: have)?)?|pluses|extra credit|even better(?: if)?(?: you have)?
  (?:it would be|it['’]d be|it['’]s) (?:great|nice|good|a plus|a bonus)(?: if you(?: also)?(?: have| had)?)?|ways to stand out
duty_heading: |
  (?:(?:key|main|core|essential|primary|principal|job|your|the|specific|typical|general|role|daily|description of) ){0,3}(?:duties|responsibilit\w+|accountabilities|tasks|job functions)(?:(?: and| &| ?/) ?(?:duties|responsibilit\w+))?
  essential functions|(?:about )?(?:the|this|your) (?:role|job|position)(?: involves)?|role description|(?:the |your )?day[- ]to[- ]day|a typical day
  what you(?:['’]ll| will) (?:do|be doing|work on)|(?:in this role,? )?you(?:['’]ll| will)|your (?:impact|mission)
perk_heading: |
  (?:(?:our|the|your|employee|company|key|additional|total|salary|pay|compensation) (?:and |& )?){0,2}(?:benefits|perks|rewards?|package|compensation|remuneration)(?: (?:and|&) \w+| package)?(?: include)?
  (?:what )?we(?: can|['’]ll| will)? (?:offer|provide|give)(?: you)?(?: in return)?|our offer|(?:what['’]s )?on offer|in return|what['’]?s? (?:is )?in it for you
  (?:what )?you(?:['’]ll| will)? (?:get|receive)(?: in return| from us)?|why (?:join|work|choose|us|you(?:['’]ll| will) (?:love|like|enjoy))(?: \w+){0,3}|life at \w+|working (?:here|with us)
  (?:pay|salary|hours) (?:and|&) \w+|good to know|how to apply|to apply|(?:the |our )?(?:application|interview|hiring|recruitment|selection) process|next steps|contact(?: us| details)?|disclosures?|disclaimer|legal notice|pay transparency
  equal (?:employment )?opportunit\w+(?: \w+)?|eeo(?: statement)?|diversity(?:,? \w+)? (?:and|&) inclusion|privacy(?: notice| policy)?|key ?words|skill words|special notes?
  physical demands(?: ?/ ?working conditions)?|work(?:ing)? (?:conditions|environment|hours|pattern)|our (?:values|culture)
  avantages|nous (?:vous )?offrons|ce que nous offrons|(?:qué |te )?ofrecemos|beneficios|(?:wat )?wij bieden|(?:cosa )?offriamo|oferecemos|benefícios|oferujemy|vi erbjuder
company_heading: |
  about (?:us|the (?:company|team|organi[sz]ation|employer|client))|who we are|(?:company|corporate) (?:profile|overview|description)|our (?:story|mission|team)|the (?:company|team)
about_heading: |
  <company_heading>|general info(?:rmation)?
  (?:(?:job|position|role) )?(?:summary|overview|description|purpose)
label: |
  (?:job |position )?(?:title|type|ref(?:erence)?|posting id|id|category)|job|organi[sz]ation|(?:work )?locations?(?:\(s\))?|salary|pay(?: rate| range)?|rate|hours(?: per \w+)?|schedule|shift|contract(?: type)?|employment type|department|reports to|requisition id|(?:post(?:ed)?|start|closing) date|date posted|deadline|company|duration

# Words that give away an unfamiliar heading or a sentence that opens a list
must_hint: |
  <asked>|looking for|you (?:will |must |should )?(?:need|have|bring|are)|you['’](?:ll need|ll have|re)|candidates?|must|fit|to be (?:considered|successful)|to succeed
nice_hint: |
  <nice>|stand out|even better|set you apart|(?:lovely|great|nice|love it|amazing|awesome) if|extras?
duty_hint: |
  duties|responsib\w+|tasks|activities|you(?:['’]ll| will) (?:be )?do(?:ing)?|(?:role|job|work) (?:will )?(?:involves?|includes?)|will include|(?:may|to) include|involve
perk_hint: |
  benefits|perks|we offer|we provide|in return|you(?:['’]ll| will)? (?:get|receive|enjoy|love)|salary|pay|apply

# Sentences
perk: |
  salary|salaries|wages?|pension|401 ?\(?k\)?|bonus(?:es)?|(?:annual|parental|maternity|sick|paid) (?:leave|pay|time|holidays?|breaks|training)|holidays?|vacation|pto|days? off|week off
  (?:health|life|dental|medical|vision) (?:insurance|assurance|cover\w*|plans?)|healthcare plan|discounts?|(?<!-)free|subsidi[sz]ed|stock options|equity|gym|canteen|parking|cycle to work|stipends?|allowance|reimbursement
  (?:flexible|hybrid|remote) (?:work\w*|hours)|from home|company (?:car|van|vehicle)|career (?:development|progression|growth)|competitive|generous|benefits|scheme|provided|paid|we pay|[£$€] ?\d[\d,.]*k?|socials?|snacks|lunch(?:es)?|share options|laptop|macbook|fruit|start and finish|(?:learning|training) budget
boilerplate: |
  equal (?:employment )?opportunit(?:y|ies) employer|without regard to|regardless of (?:race|age|gender)|reasonable (?:accommodations?|adjustments?) (?:may|will|can)|employment (?:agency|business)|originally posted|reserves the right|protected veteran
  (?:send|submit|forward|email|attach|upload)(?:ing)? (?:us )?(?:your|a|an) (?:\w+ )?(?:cv|r[eé]sum[eé]|application|cover)|(?:on|in|with) your (?:cv|cover\w* letter|application)|apply (?:now|anyway|today|online|by|via|with|here)|click (?:here|on|the|apply|below)|closing date
  please (?:apply|click|call|contact|visit|note|send|email|advise)|for (?:more|further) (?:information|details)|unsuccessful|shortlisted|will not be considered|encouraged to|your personal data|we (?:offer|regret|welcome|encourage)|in return|(?:competitive|starting|annual) (?:salary|pay)|salary (?:is|of|range|from|up to)|days(?: of)? (?:annual leave|holiday|vacation)
  ^[£$€] ?\d[\d,.]*k?(?: ?[-–] ?[£$€]?[\d,.]+k?)?(?:/h\w*| ?(?:per|an?) (?:hour|year|annum|day|month)| p\.?[ah])|^free (?:\w+ )?(?:meals?|parking|lunch|uniform|gym|food)|e-verify|eoe|will be contacted|an accommodation|(?:should|can|may) contact
  (?:training|uniform) (?:is |will be )?(?:provided|given)
aside: |
  may (?:also )?be (?:substituted|eligible)|will be credited|(?:described|listed|outlined) (?:in \S+ )?(?:above|here|below)|are representative of|to perform this job|to be eligible for placement|at interview|interview stage|we will take into account|(?:may|will) vary|stipends?|must be maintained|studies show|(?:people|applicants|applications|candidates|those|graduates|changers|returners)\b[^.;]{0,60} are (?:\w+ )?welcome|need not(?! apply)|needn['’]t
waived: |
  no (?:\w+ ){0,3}(?:experience|degree|qualifications?|knowledge|licen[cs]e) (?:\w+ ){0,3}(?:necessary|needed|required)|(?<!but )(?<!though )(?:not|n['’]t) (?:necessary|needed|required|essential|a requirement)|(?:do not|don['’]t|won['’]t) need|need not(?! apply)|needn['’]t|no need (?:to|for)|(?:will|may) (?:also )?be considered$|in lieu of
narrative: |
  we|our|they|their|this|these|that|it|there|if|by|please|as (?:a|an|one|this|the)|when|while|where|with|in addition|join|here|so|why|what|how|all|each|for|my|i|however|the (?!ability)\w+(?: \w+){0,4} (?:is|are|will|has|have|can|may|could|would|\w+s in)
candidate: |
  you|(?:(?:the|our|all|any|a) )?(?:(?:ideal|successful|right|suitable|qualified|selected|preferred|interested) )?(?:candidates?|applicants?|post ?holder|individual|incumbent|person)(?: for this \w+)?
  the (?:ideal|successful) (?:\w+ ){0,3}\w+|(?:all|our) \w+s(?= (?:must|should))|they(?= (?:must|should|will (?:also )?(?:have|need)) )
# What comes before a demand: everything up to its end is cut.
lead_in: |
  <candidate>(?:(?: will| would|['’]ll)?(?: also| ideally| preferably)? (?:must|should|needs? to|(?:is|are) (?:required|expected) to)| needs?| will(?: also)? need|['’]ll(?: also)? need)(?: also| ideally| preferably)?(?: have(?: had)?| possess| hold| bring| be| demonstrate| show)?
  <candidate>(?: will| would|['’]ll|['’]d)?(?: also| ideally| preferably| already)?(?: have(?: had)?| has| possess(?:es)?| holds?| brings?|['’]ve(?: got)?)(?! (?:the |an? )?(?:opportunity|chance|access|option|support|freedom|responsibility))
  <candidate>(?:(?: will| would|['’]ll)(?: also| ideally)? be| is| are|['’]re)(?= (?:an? )?(?:<quality>|<trait>|able|educated|qualified|experienced|familiar|comfortable|fluent|proficient|skilled|(?:\w+ ){1,2}(?:registered|qualified|educated|trained|literate|certified))\b)
  (?:looking for|seeking|seeks|need|needs|want|opportunity for|suit|applications from) (?:[\w/-]+,? ){1,7}?(?:with|who (?:has|have|holds?|is|are)|who(?= can))(?= (?:[\w'’+-]+ ){0,4}(?:<proof>|years?|skills|record|can|able)\b| (?:an? )?(?:strong|excellent|proven|solid) )
  (?<!we )(?:has|have|with)(?= (?:a )?(?:minimum of|at least) <years>.{0,30}experience)
  (?:looking for|seeking|need|needs|want) (?:[\w/-]+,? ){1,7}?who(?= knows| speaks)
  preference (?:will be |is )?given to \w+ (?:with|who have)|(?:candidates|applicants|those) (?:who do not (?:have|hold)|without)(?=.*need not apply)
  (?:role|position|job|post) (?:requires|calls for|demands)|we (?:require|expect|ask for)|we(?:['’]d| would) (?:love|like) (?:you to|it if you)(?: have| had| be| hold)?|^(?:candidates|applicants) with(?=.*<nice>)
  it(?: is| would be|['’]s) (?:essential|important|desirable|beneficial|helpful|useful|an advantage|advantageous|a plus|a bonus|great) (?:that you|if you|to)(?: have| had| hold| are| be|['’][vr]e)?
# A demand put as a question
question: |
  (?:do you have|have you(?: got)?|are you an? (?:[\w-]+,? ){1,5}with)(?= (?:[\w'’+-]+ ){0,4}(?:<proof>|years?))
# A standing that the advert asks for in passing; the group is the demand
status: |
  (?:<seeking>) an? (?:(?:fully|newly|experienced|and),? )*((?:qualified|registered|certified|licen[cs]ed|chartered) (?:[\w-]+ ){0,2}?(?:<job_noun>))
  (?:someone|anyone|candidates?) (?:who is |who are )?(?:actively |currently )?(studying (?:for |towards )?(?-i:[A-Z][\w/]+))
  (open to (?:[\w-]+ ){1,5}only)
# From here to its end, a sentence softens its demand
concession: |
  (?:(?:al)?though|but|however|as),? (?:(?:full )?training|(?:we |they )?(?:will|would) consider|we (?:can|will))
  (?<=; )[^;]* (?:will|may) (?:also )?be considered|\w+ are (?:also )?welcome to apply
padding_before: |
  due to [^,]+(?=,)|due to (?:the|our) (?:\w+ )?(?:location|nature of (?:the|this) \w+)
padding: |
  (?<=, )(?:as|because|since) (?:the|this|you|we) .*|(?:to apply )?for this (?:role|position|post)$|the following(?: areas)?:?(?= \w)|(?:and )?etc$|and will \w+ \w+$|is$|as a minim(?:um|al)|to (?:add to|join) (?:our|the|their) .*|as required$
  from an accredited (?:\w+ )?(?:college|university|school)(?: or university)?|approved by an? .*|(?:acquired )?within the last (?:ten|fifteen) years|(?:in an area related to the duties )?(?:as )?described (?:in \S+ )?above
  (?:full[- ]time,? )?satisfactory(?:,? full[- ]time)?(?=(?: \w+){0,2} experience)|(?<=of )full[- ]time(?: paid)?(?= experience)
# In a long demand, these begin its reason or its setting
reason_tail: |
  so that|in order to|and always|while|whilst|(?<=skills )to|relevant to|with (?:a )?(?:primary|particular) focus on
opening: |
  (?:must|should|needs? to)(?: also)?(?: have| possess| hold| be| demonstrate)?|will (?:have|be)|have(?: had)?|has|possess(?:es)?|possession of(?!,)|be|having|hold|demonstrate|also|and|plus|but|you(?: also| will|['’]ll)?(?: are| have|['’][rv]e)?|any(?= (?:<quality> )?(?:<proof>|exposure))|(?:typically |generally |usually )?requires?|gained|required|essential|ideally|preferably|preferred|desirable|nice to have|bonus(?: points)?(?: for| if you have|(?=:))
quality: |
  strong|excellent|good|great|solid|sound|proven|demonstrated|demonstrable|outstanding|exceptional|advanced|basic|extensive|previous|prior|relevant|recent|thorough|deep|detailed|in-depth|working|practical|hands-on|significant|substantial|some|very|highly|effective|superb|firm|existing|professional|valid|current|full|clean|several
proof: |
  experienced?|knowledge|understanding|background|track record|familiar(?:ity)?|proficien\w+|expertise|degree(?! of)|diploma|qualifications?|qualified|certifi\w+|licen[cs]ed?|registration|clearance|fluen\w+|educated
# How a demand starts when it stands alone
demand: |
  (?:(?:an?|the|any) )?(?:<quality> ){0,3}(?:<proof>(?! (?:the|our) )|your own|abilit(?:y|ies)|able|capable|competen\w+|skilled|willing(?:ness)?|comfortable|confident|confidence|attention to detail|right to work|access to an? (?:car|vehicle)|eligib\w+|bachelor\S*|baccalaureate|master['’]?s|ph\.?d|high school|registered (?:with|as)|exposure|awareness|passion(?:ate)?|commitment)
  (?:an? )?(?:strong|excellent|good|solid|sound|proven|demonstrated|demonstrable|outstanding|exceptional|advanced|valid|current|clean(?= (?:driv|dmv|licen|record|crim)))(?! (?:opportunit|salary|benefit|pay|rates|reward|career|pension|package))
  must|at least|(?:a )?minimum|(?:\d+|one|two|three|four|five|six|seven|eight|ten)(?: ?[-–] ?\d+| to \w+)?\+? (?:years?|yrs)
closing: |
  (?:(?:is|are|would be|will be|being) )?(?:(?:also|highly|strongly|very|absolutely|considered|seen as) )*(?:essential|required|mandatory|a must|a requirement|necessary|needed|(?:(?<=is )|(?<=are )|(?<=also ))key|important|vital|crucial|<nice>)(?:,? (?:but|(?:al)?though) (?:(?:it|this) is |is )?not \w+(?: requirement)?)?(?: (?:for|in|to) (?:this|the|our|some) \w+)?|need not apply
nice: |
  may be required|preference (?:will be |is )?given|preferred|desirable|desired|an? (?:\w+ )?(?:plus|bonus|advantage|asset)|advantageous|beneficial|helpful|useful|nice[- ]to[- ]have|ideally|preferably|optional|welcome|bonus points|would be great|even better|we(?:['’]d| would) love
preference: |
  ideally|preferably
# Words that begin a new item where the line breaks are lost
item_start: |
  <demand>|<verb>|<verbing>|the|an understanding|can|you|we|please|all applicants|computer literate|flexibility|relevant|various|registered|fluent|immediate|this|successful
sure_start: |
  to apply|(?:full|clean|valid) (?:\w+ ){0,2}driv\w+ licen[cs]e|any (?:\w+ )?(?:experience|exposure|knowledge)|degree (?:in|level)|ideally (?!suited)\w+|own (?:transport|car|vehicle)|to <verb>|(?:applicants|candidates) (?:will|must|should)
joiner: |
  an?|the|and|or|of|in|on|at|to|for|with|from|by|as|into|via|is|are|be|our|your|their|its|using|including|like|within|across|per|both|any|all|have|has|no|not|use|than|about|senior|junior|fluent|native
clause_join: |
  and|plus|as well as|along with|together with|coupled with|combined with
and: |
  and|&
or: |
  or|and/or
example: |
  such as|including|includes?|e\.g|i\.e|like|especially|particularly|etc|between|both
verb: |
  (?:<verb_e>)es?|(?:<verb_plain>)(?:e?s)?|identif(?:y|ies)|appl(?:y|ies)(?= [a-z]+ (?:to|with))|verif(?:y|ies)|carr(?:y|ies)
verbing: |
  (?:<verb_e>|<verb_plain>)ing|planning|running|setting|programming|identifying|carrying
verb_e: |
  manag|provid|prepar|creat|ensur|coordinat|supervis|analy[sz]|evaluat|operat|produc|negotiat|organi[sz]|communicat|collaborat|participat|promot|resolv|writ|driv|serv|handl|advis|updat|schedul|complet|investigat|improv|liais|defin|execut|facilitat|reconcil|assembl|diagnos|configur|packag|utili[sz]|introduc|involv|assur|acquir|increas|generat|mak|tak|giv|measur|replac|car(?=(?:e|ing) for)|overse|rais|chas|translat|automat|optimi[sz]|encourag|issu|sourc|us(?=(?:e|ing) [a-z])|initiat|examin|calculat|arrang|receiv|underwrit|undertak|contribut|determin
verb_plain: |
  develop|lead|support|assist|maintain|perform|design|build|plan|implement|monitor|review|conduct|deliver|work|report|process|install|repair|inspect|train|teach|coach|mentor|establish|direct|research|track|respond|answer|test|draft|sell|clean|cook|load|unload|greet|help|run|administer|assess|document|forecast|grow|own|present|record|recruit|consult|interact|order|pick|pack|mix|keep|troubleshoot|deploy|audit|screen|accept|inform|act as|set up|meet|check|collect|paint|rig|weld|fit|edit|book|deal with|look after|partner|attend|suggest|recommend|identify|obtain|represent|counsel|cover|requisition|enter|submit|interview
duty_lead_in: |
  (?:will |would |['’]ll | ll )?(?:also )?(?:be |is |are )?(?:responsible for|(?:take|have) responsibility for|tasked with|accountable for|in charge of)|(?:responsibilities|duties) (?:will )?include(?! but|,| the following)
  (?:role|position|job|this) (?:will )?(?:involves?|includes?)|(?:you|holder|individual)(?: will|['’]ll)(?: also)?(?: be)?(?= (?:<verb>|(?!working|joining|reporting|looking for)\w+ing) )|will(?: also)?(?= <verb> )
  (?:seeking|needs?|looking for|hiring) an? (?:[\w-]+ ){1,5}to(?= <verb> )|which includes
duty_opening: |
  under (?:the )?(?:\w+ )?(?:direction|supervision|guidance)[^,]*|working (?:to|within|as|closely)[^,]*
# In a long duty, these begin how or why it is done
manner_tail: |
  through|via|by \w+ing|regarding|consistent with|using|to(?= (?:<verb>|achieve|focus|avoid|limit|reduce|effect|cost-effectively) (?!and))|to and from|engaged in|of all aspects
duty_tail: |
  in order to|so as to|so that|to ensure|ensuring|including|such as|subject to|as (?:required|needed|necessary|requested|appropriate|they arise)|on an? \w+ basis|in accordance with|at all times|while|whilst|which|that|in the absence of|with specific
vague_duty: |
  other (?:\w+ )?(?:duties|tasks)|as assigned|ad[- ]hoc|miscellaneous|reports? (?:in)?to|code of conduct|work area|day to day running|be based|must|work (?:within|in) an?|various (?:\w+ )?(?:duties|tasks)|work (?:at|from|as part)|the following|^travel|^and|involves
# Words of any job, which say nothing about this one
bland: |
  <verb>|<verbing>|<generic>|organi[sz]ation|company|business|goals?|objectives?|plans?|effective|timely|problems?|responses?|operations|performance|appropriate|proper|necessary|relevant|regular|consistent|updates|day|various|variety|activities|areas?|needs|actions|measures|meetings|team|group|members|general|staff|anticipates?|proactively|conducted|practical|level|overall|strategies|initiatives|needed|required|all

# Splitting
one_of: |
  (?:one|any|either)(?: or more)? of (?:the following|these)
list_head: |
  (?:[\w'’+()-]+ ){0,6}?(?:experienced?|knowledge|understanding|familiar(?:ity)?|proficien\w+|expertise|skills|skilled|competen\w+|fluen\w+|confident|comfortable|background)(?: working)? (?:with|in|of|using)(?: both)?|fluent
list_tail: |
  skills|experience|knowledge|abilities|certifications?|certificates?|certified
fixed_pair: |
  health (?:and|&) (?:safety|social care|wellbeing)|research (?:and|&) development|learning (?:and|&) development|training (?:and|&) development|profit (?:and|&) loss|food (?:and|&) (?:beverages?|drink)|mergers (?:and|&) acquisitions|oil (?:and|&) gas|sales (?:and|&) (?:marketing|operations)
  terms (?:and|&) conditions|policies (?:and|&) procedures|(?:moving|manual) (?:and|&) handling|(?:written|verbal|oral|spoken),? (?:[\w-]+ )?(?:and|&) (?:written|verbal|oral|spoken)|diversity (?:and|&) inclusion|equality (?:and|&) diversity|compensation (?:and|&) benefits|pay (?:and|&) benefits
  dimensioning (?:and|&) tolerancing|payable (?:and|&) receivable|inspection (?:and|&) testing|test(?:ing)? (?:and|&) inspection|supply (?:and|&) demand|import (?:and|&) export|shipping (?:and|&) receiving|pick(?:ing)? (?:and|&) pack(?:ing)?|accident (?:and|&) emergency|labou?r (?:and|&) delivery
  property (?:and|&) casualty|identity (?:and|&) access|monitoring (?:and|&) evaluation|planning (?:and|&) analysis|risk (?:and|&) compliance|children (?:and|&) (?:young people|families)|teaching (?:and|&) learning|england (?:and|&) wales|structures (?:and|&) algorithms|integration (?:and|&) (?:continuous )?(?:delivery|deployment)|drugs? (?:and|&) alcohol|obstetrics (?:and|&) gyna?ecology|wills (?:and|&) probate|hair (?:and|&) beauty|search (?:and|&) rescue|recruitment (?:and|&) selection|health (?:and|&) fitness|arts (?:and|&) crafts|bed (?:and|&) breakfast|care (?:and|&) support|advice (?:and|&) guidance|strength (?:and|&) conditioning|front (?:and|&) back|\w (?:and|&) \w
# Nouns that say nothing without the words before them
generic: |
  process(?:es)?|procedures?|systems?|tools?|protocol\S*|techniques?|methods?|methodologies|standards?|practices?|principles?|regulations?|requirements?|policies|concepts?|technologies|frameworks?|applications?|software|equipment|services|products|trends|issues|management|development|implementation|execution|delivery|support|control|theory|others?|more|related \w+|similar \w+|its \w+|their \w+
filler: |
  <joiner>|<quality>|experienced?|knowledge|understanding|skills?|abilit(?:y|ies)|able|willingness|desire|training|education|qualifications?|work|level|high|must|can|you|be|being|it|that|who|when|own|other|others|those|them|approach|manner|effectively|well|clear(?:ly)?|demonstrate|sense|always|times|environments?|s

# Kinds
years: |
  (?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|several)\)?(?:\+| plus| or more)?[ -]?(?:years?|yrs?|months)(?![ -](?:old|of age|high school|degree|college))
education: |
  (?<!360 )(?<!360-)degree(?! of)|bachelor\S*|baccalaureate|master['’]?s|ph\.?d|doctorate|mba|[bm]\.?sc|b\.?eng|llb|(?<=an )llm$|diploma|ged|gcses?|a[- ]levels?(?! \d)|^associate$|hn[cd]|nvq|btec|pgce|educated|graduate|high school|apprenticeship|level \d (?:\w+ )?qualification|city (?:&|and) guilds|(?-i:B[AS]/B[AS]|B[AS] in|M[AS] in)
credential: |
  certifi(?:ed|cates?|cations?)|qualified|qualifications?|accredit\w+|chartered|member(?:ship)? of|card|ticket|(?-i:PIN)|dbs|crb|dipsw|cpc|cpa|acca|cima|pmp|<knockout>
knockout: |
  licen[cs](?:e|ed|es|ure)|registration|registered|(?:right|authori[sz]ed|authori[sz]ation|eligible|eligibility|entitled) to (?:live and )?work|work (?:permit|authori[sz]ation|visa)|citizen(?:ship)?|clearance|cdl|qts|qualified teacher status|teaching credential|rgn|rmn|admitted to (?:the bar|practi[cs]e)|qualified (?:solicitor|nurse)|^open to .* only
obtainable: |
  (?:to|can) (?:obtain|get|gain|achieve)|working towards?|within \w+ (?:days|months)
practice: |
  (?:an? )?(?:<quality> )*(?:experienced?|knowledge|understanding|familiar(?:ity)?)
language: |
  english|german|french|spanish|italian|portuguese|dutch|polish|russian|arabic|mandarin|cantonese|chinese|japanese|korean|hindi|urdu|punjabi|bengali|turkish|swedish|danish|norwegian|finnish|welsh|greek|czech|romanian|ukrainian|vietnamese|hebrew|(?:foreign|second) language|bilingual
language_level: |
  fluen\w+|native|speak\w*|spoken|written|verbal|oral|languages?|command|proficien\w+|conversational|business|communicate|professionally|[abc][12]|read|write
trait: |
  attitude|enthusias\w+|(?:self[- ]?)?motivat\w+|self[- ]starter|team[- ]?(?:player|work\w*|oriented)|(?:in|within|of) a team|reliab\w+|punctual\w*|honest\w*|integrity|ethic\w*|flexib\w+|adapt\w*|proactive|initiative|energetic|(?<!-)friendly|polite|smart|patien(?:t(?=$|,| and)|ce)|empath\w+|warmth|caring|compassion\w*|resilien\w+|assertive|curio\w+|creativ\w+|hard[- ]?working|dependable|positive|can-do|mindset|outgoing|personality|tenacity|humou?r|even-?tempered|calm|professionalism|cooperation|collaborat(?:ion|ive)
  attention to detail|eye for detail|detail[- ]oriented|(?:under|with) pressure|fast[- ]paced|independently|minim\w+ supervision|organi[sz](?:ed|ational|ing)|inter-?personal|communicat(?:ion|ions|ors?|e)|listen\w*|time management|prioriti[sz]\w+|multi-?task\w*|problem[- ]solv\w+|solve problems|make decisions|decision[- ]making|analytic(?:al)?|complexity|big picture|critical thinking|cope|written|verbal|oral|customer[- ](?:centric|focused)|work effectively|perform effectively|meet(?:ing)? (?:\w+ )?deadlines|tenacious|hungry|ambitious|charisma\w*|engaging|approachable|conscientious|trustworthy|discreet
# A wish or a condition of the job, which a CV cannot show however the sentence goes on
disposition: |
  willing(?:ness)?|passion(?:ate)?|desire to|enjoys?|eager\w*|keen to|commit(?:ted|ment) to|interest in|love (?:of|for)|happy to|prepared to|available to|availability|years (?:old|of age)|background check|drug (?:test|screen\w*)|medical requirements|own (?:\w+ ){0,3}(?:tools|transport|car|vehicle)|(?:to|local|occasional|regular) travel|able to (?:lift|stand|see|work (?:m-f|weekends|evenings|shifts|nights))|work ethic|work record|ethical|care about|thrives?|access to an? (?:car|vehicle)|lift(?:ing)? up to|(?:stand|sit)(?:ing)? for|actively listen|(?:remain|stay|keep) calm|big picture|on (?:his|her|their|your) own|minim\w+ supervision|provide confidence|relationships with those|quickly (?:learn|assimilate)|learn quickly|live (?:on|within|locally)|commut\w+

# The role
seeking: |
  looking for|looking to (?:hire|recruit)|seeking|seeks|hiring|recruiting(?: for)?|needs?|in need of|requires?|wanted:|vacancy for|opportunity for|searching for|join (?:\w+ ){1,3}as
role_end: |
  to|who|with|for|at|in|on|that|from|based|and you|as
job_noun: |
  engineer|developer|manager|assistant|analyst|officer|nurse|teacher|driver|technician|specialist|designer|director|consultant|administrator|coordinator|advis[eo]r|executive|associate|lead|leader|supervisor|operator|operative|worker|accountant|chef|scientist|representative|clerk|intern|head|managers|controller|\w*therapist|mechanic|electrician|plumber|solicitor|pharmacist|surveyor|architect|agent|buyer|planner|partie
terms: |
  locum|temporary|permanent|interim|freelance|(?:part|full)[- ]time|fixed[- ]term
this_role: |
  (?:similar|comparable|this|this particular) (?:role|position|field|special(?:i)?ty)$
title_label: |
  job title|title|position|role|vacancy
senior: |
  senior|sr|lead(?! generat)|principal|staff (?:\w+ )?(?:engineer|scientist)|head|director|chief|vp|vice president|manager|managers|supervisor|leader|partner|architect|c[eftoi]o
junior: |
  junior|jr|trainee|intern|graduate|apprentice|entry[- ]level|assistant(?! (?:director|vice))|(?:account|case|community|product|project|success) manager
advert_sign: |
  we (?:are|offer|need)|we['’]re|you(?:['’]ll| will| must| have| are)|our (?:team|client|company)|apply|candidates?|applicants?|requirements|benefits|about (?:you|us)|is (?:required|essential)|preferred|desirable|a plus|salary|equal opportunit\w+|looking for|at least|must|ability to|experience (?:with|of)
cv_sign: |
  curriculum vitae|(?:work|employment|career) history|references available|i (?:am|have)|my|date of birth|hobbies|interests
