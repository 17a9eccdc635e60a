# See en.yaml for what each list means.
must_heading: |
  (?:ihr|dein|euer) profil|profil|(?:(?:ihre|deine|unsere|fachliche|persönliche) )?(?:anforderungen|qualifikation(?:en)?|voraussetzungen|kompetenzen|fähigkeiten|stärken|erwartungen)|anforderungsprofil
  (?:das|was) (?:bringen sie|bringst du) mit|was (?:sie|du) mitbring\w+(?: sollte\w+)?|(?:sie bringen|du bringst) mit|was (?:sie|dich) (?:auszeichnet|ausmacht)|das zeichnet (?:sie|dich) aus
  (?:was )?wir (?:erwarten|suchen|uns wünschen|wünschen uns)|das (?:erwarten wir|wünschen wir uns|bist du|sind sie)|damit (?:überzeug|begeister|punkte)\w+ (?:sie|du)(?: uns)?|wen wir suchen|über (?:dich|sie)
nice_heading: |
  wünschenswert(?:e \w+)?|von vorteil|idealerweise|pluspunkte
duty_heading: |
  (?:(?:ihre?|deine?|die) )?(?:aufgaben(?:gebiet|bereich)?|tätigkeiten|rolle|mission|verantwortung)|das sind (?:ihre|deine) aufgaben|das machst du(?: bei uns)?
perk_heading: |
  (?:was )?wir (?:ihnen |dir )?bieten(?: ihnen| dir)?|das bieten wir(?: ihnen| dir)?|unser angebot|(?:ihre|deine|unsere) (?:vorteile|benefits|leistungen|perspektiven?)|darauf (?:können sie sich|kannst du dich) freuen|freuen sie sich auf|warum (?:wir|zu uns)
  kontakt|(?:ihre |deine )?bewerbung|interessiert|haben wir (?:ihr|dein) interesse geweckt|datenschutz
company_heading: |
  über uns|wer wir sind|das sind wir|(?:das )?unternehmen
about_heading: |
  <company_heading>|stellenbeschreibung
label: |
  standort|arbeitsort|einsatzort|gehalt|vergütung|arbeitszeit|beginn|eintritt|kennziffer|vertragsart|bewerbungsfrist
must_hint: |
  mitbring\w+|profil|anforderung\w*|voraussetzung\w*
nice_hint: |
  <nice>
duty_hint: |
  aufgaben\w*
perk_hint: |
  bieten|vorteile|freuen|bekomm\w+|erh[aä]lt\w+
perk: |
  \w*(?:urlaub|gehalt|vergütung|bezahlung|lohnzahlung|zuschl[aä]g|zuschuss|prämie|rabatt|altersvorsorge|arbeitsklima|arbeitszeit|möglichkeiten|sozialleistung|gesundheitsförderung|weihnachtsgeld)\w*|jobrad|\w*ticket|homeoffice|gleitzeit|firmenwagen|dienstwagen|unbefristet\w*|kostenlos\w*|kantine|tarif\w*|flache hierarchien|\w+es team
boilerplate: |
  (?:ihre|deine) (?:\w+ )?bewerbung\w*|bewerben sie|bewirb dich|wir (?:bieten|freuen)|bieten wir|schwerbehindert\w+|chancengleichheit|unabhängig von (?:geschlecht|alter|herkunft)|tage urlaub
waived: |
  keine? (?:\w+ )?\w*(?:kenntnisse|erfahrung|ausbildung) (?:\w+ )?(?:nötig|notwendig|erforderlich)|(?<!aber )nicht (?:nötig|notwendig|erforderlich)
narrative: |
  wir|unsere?|dabei|so|als|für|bei|es|dann|wenn|seit|bitte
lead_in: |
  (?:sie|du) (?:verfüg(?:en|st)(?: \w+)? über|besitz(?:en|t)|bring(?:en|st)|haben|hast|sind|bist)|(?:verfüg(?:en|st) (?:sie|du) über|(?:besitz(?:en|t)|bring(?:en|st)|haben|hast) (?:sie|du))(?! (?:die möglichkeit|fragen|interesse))
  wir (?:erwarten|wünschen uns)|(?:erwarten|wünschen) wir(?: uns)?|voraussetzung (?:ist|sind)|(?:suchen|sucht) (?:\S+ ){1,8}?mit(?= (?:\S+ ){0,2}<proof>)
opening: |
  und|sowie|außerdem|zudem|idealerweise|(?:wünschenswert|von vorteil)(?: (?:sind|ist|wären?))?|verfüg(?:en|st) über|haben|hast|besitz(?:en|t)|sind|bist
quality: |
  sehr|(?:gut|sicher|fundiert|ausgeprägt|hoh|mehrjährig|langjährig|einschlägig|erst|abgeschlossen|gültig|fließend|verhandlungssicher|praktisch|umfassend|nachweisbar|solid|ausgezeichnet)e[mnrs]?|erfolgreich
proof: |
  \w*(?:erfahrung(?:en)?|kenntnissen?|ausbildung|studium|abschluss|führerschein|examen)
demand: |
  (?:eine?n? |de[rn] )?(?:<quality> )*(?:<proof>|umgang|\w*bereitschaft|\w+fähigkeit|\w+bewusstsein|\w+vermögen|freude|spaß)|(?:eine?n? )?(?:mindestens|<quality>)
closing: |
  (?:(?:ist|sind|wären?|wird|werden) )?(?:zwingend |unbedingt )?(?:erforderlich|notwendig|(?:für (?:sie|dich) )?selbstverständlich|voraussetzung|vorausgesetzt|ein muss|<nice>)(?:,? (?:aber|jedoch) (?:keine?|nicht) \w+)?|setzen wir voraus|mit|runde[nt] (?:ihr|dein) profil ab|zeichne[nt] (?:sie|dich) aus
nice: |
  wünschenswert|von vorteil|vorteilhaft|idealerweise|erwünscht|ein plus|hilfreich|gern gesehen
preference: |
  idealerweise|vorzugsweise|bevorzugt|gerne?(?: auch)?
item_start: |
  <demand>|<verbing>|wir
joiner: |
  (?-i:[a-zäöüß]+e[mnrs]?)|der|die|das|ein|eine|und|oder|in|im|mit|von|vom|zur|zum|für|als|an|am|auf|aus|bei|sowie|über|jahren?|sie|du|wir|maß|haben|hast|sind|ist
clause_join: |
  und|sowie
and: |
  und|sowie
or: |
  oder|bzw|alternativ
example: |
  z\. ?b|wie|insbesondere|etwa|usw|zwischen
verb: |
  (?:sie|du) (?!haben|hast|sind|bist|verfüg|bring|besitz|erhalt|erhält|bekomm|möcht|such|woll|will|könn|kann|profitier)\w+(?:en|st|rn|ln)
verbing: |
  (?:erstell|betreu|durchführ|plan|bearbeit|einarbeit|berat|entwickl|steuer|wart|prüf|führ|unterstütz|vorbereit|überwach|anleit|erteil|verwalt)(?:ung|en)|übernahme|teilnahme|mitarbeit|kontrolle|organisation|koordination|kommunikation mit|absprache|\w*dokumentation|ansprech\w+
duty_tail: |
  in absprache\w*|in bezug auf|usw
vague_duty: |
  sonstige \w+|weitere aufgaben
list_head: |
  (?:\S+ ){0,4}?(?:\w*kenntnisse|\w*erfahrung(?:en)?|umgang) (?:in|mit|im umgang mit)(?! de[rmn] )
fixed_pair: |
  wort und schrift|forschung und entwicklung|groß- und außenhandel|lohn und gehalt|soll und haben|kindern und jugendlichen|\w+- und \w+
filler: |
  der|die|das|den|dem|des|eine?[mnr]?|und|oder|in|im|mit|von|zur|zum|für|als|an|am|sowie|<quality>|(?:vor)?kenntnissen?|erfahrung|maß|bereich
years: |
  (?:\d+|ein(?:em)?|zwei|drei|vier|fünf|sechs|acht|zehn|mehr|lang)\+?[ -]?j[aä]hr\w*(?! alt)
education: |
  \w*(?:studium|ausbildung|abschluss|examen)|abitur|promotion in|\w*diplom|meisterbrief|mittlere reife
credential: |
  \w*(?:schein|zertifi\w+|nachweis|zeugnis|weiterbildung)|gültige \w+|<knockout>
knockout: |
  \w*führerschein\w*|fahrerlaubnis|approbation|arbeitserlaubnis|berufserlaubnis|staatliche? anerk\w+|examiniert\w*|examen|zulassung als
obtainable: |
  zu erwerben|zum erwerb
practice: |
  (?:<quality> )*(?:erfahrung|kenntnisse)
language: |
  (?:deutsch|englisch|französisch|spanisch|italienisch|polnisch|russisch|türkisch|arabisch|chinesisch|niederländisch|fremdsprache|sprach)(?:e[nr]?|n?kenntnisse)?
language_level: |
  du|sie|sprichst|sprechen|wort|schrift|sprache|niveau|mindestens|fließend|verhandlungssicher
trait: |
  \w*(?:teamfähig|zuverlässig|belastbar|flexib|selbstständig|selbständig|eigeninitiativ|engag|empathie|einfühlung|bewusstsein|kreativ|kommunikations(?:stärke|fähig)|pünktlich|sorgf[aä]lt|freundlich|motiv|teamgeist|durchsetzung|organisationstalent|arbeitsweise|auftreten|teamplayer)\w*|strukturiert\w*
disposition: |
  \w*bereitschaft|freude|spaß|lust|leidenschaft|begeisterung|interesse an
seeking: |
  suchen(?: wir)?|sucht|gesucht:
role_end: |
  mit|für|zur|zum|in|im|ab|der|die
terms: |
  (?:in )?(?:voll|teil)zeit|(?:un)?befristet
this_role: |
  (?:dieser|(?:vergleichbare|ähnliche)[rn]) (?:tätigkeit|position|funktion|rolle)$
title_label: |
  stellentitel|stelle
senior: |
  \w*(?:leiter(?:in)?(?<!anleiter)(?<!anleiterin)(?<!begleiter)(?<!begleiterin)|leitung|direktor\w*)|geschäftsführer\w*|leitende\w?|ober[aä]rzt\w*
junior: |
  assistenz|assistent\w*|praktik\w+|werkstudent\w*|azubi|auszubildende\w?
advert_sign: |
  wir (?:bieten|suchen|sind)|[mw]/[mw]/d|(?:ihr|dein) profil|(?:ihre|deine) (?:aufgaben|bewerbung)|wünschenswert|von vorteil|mindestens|abgeschlossenes?|unsere?
cv_sign: |
  lebenslauf|werdegang|geburtsdatum|geboren|familienstand|hobbys
