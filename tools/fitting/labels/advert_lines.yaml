# Model-written lines, from which adverts are put together for fitting: what the corpus has too little of.
# Lines are divided by " | ". `page` is what comes along when a job board's page is copied whole.
en:
  page:
    - Skip to content | Jobs | People | Learning | Network | Messages | Notifications | Profile | Join now | Sign in | Post a job | Try Premium free for a month
    - Bristol, England, United Kingdom · 3 days ago · Over 100 applicants | Hybrid | Contract | Mid-Senior level | 51-200 employees · Staffing and Recruiting | Easy Apply | Save job | Share
    - 2 of 8 skills match your profile | Skills associated with the job post | See how you compare to 41 other applicants | Am I a good fit for this job? | Tailor my resume | Get AI-powered advice on this job
    - People you can reach out to | Meet the team | Priya Raman | Senior Recruiter | Job poster | Connect | Message | Follow | 12,408 followers
    - How you match | Qualifications | Your profile is missing required qualifications | Add skills you have to your profile to stand out to the employer | Add a skill | Show match details | Is this information helpful?
    - Get notified about new jobs like this | Create job alert | Set alert | Unlock hiring insights with Premium | Access exclusive applicant insights and see jobs where you would be a top applicant | Cancel anytime
    - Similar jobs | Senior Payroll Manager | Hartwell Group | Reading (Remote) | Oracle Functional Consultant | Brightmoor Ltd | Actively recruiting | Viewed | Promoted | Show all
    - People also viewed | Java Developer | Kestrel Digital | Austin, TX | 1 week ago | Registered Nurse | St Anne's Hospital | Be an early applicant | Tax Accountant | Lowry & Finch | See all jobs
    - About | Accessibility | User Agreement | Privacy Policy | Cookie Policy | Copyright Policy | Brand Policy | Guest Controls | Marketing Solutions | Advertising | Safety Center | Questions? | Visit our Help Center. | Language | © 2024
    - Find jobs | Company reviews | Find salaries | Upload your CV | Employers | Job title, keywords, or company | City or postcode | Search | 4.1 out of 5 | 212 reviews | Apply on company site
    - Your profile | Here is how the job details align with your profile. | Skills | Do you have experience in Microsoft Excel? | Yes | No | Skip | Education | Do you have a Bachelor's degree? | Yes | No | Licences | Do you have a valid Driving Licence? | Show more
    - Job details | Pay | £24,000 - £26,500 a year | Job type | Permanent | Shift and schedule | Monday to Friday | Location | Estimated commute | Pulled from the full job description
    - Report this job | Related searches | warehouse operative | project manager | accounts assistant | part time | Career guide | Browse by category | Browse locations | Events | Help centre | Terms of use | Sitemap
    - We use cookies to improve your experience and to analyse traffic. | Accept all | Reject all | Manage preferences | You need to enable JavaScript to run this app. | Back to search results | Print | Email this job to a friend
    - Recommended courses | Advanced Excel for Finance | Project Management Foundations | Explore collaborative articles | Looking for talent? | Download the app | Recruiters | Career advice | Contact us
    - More jobs from this employer | Finance Business Partner | Warehouse Team Leader | Salesforce Administrator | Marketing Executive | Leeds (On-site) | Posted 5 days ago | Featured | Next job
    - Company overview | Size | 1001 to 5000 Employees | Founded | Industry | Revenue | Ratings | Recommend to a friend | Approve of CEO | Pros | Cons | Sign in to see who you already know
  opening: About the job | Full job description | Job description | About this role
  over_must: Requirements | About you | What you'll need | Essential | Essential criteria | Person specification | Who we're looking for | You will have | Your profile | What you bring | Must have | Skills and experience | We need | What we ask
  over_nice: Desirable | Nice to have | Bonus points | Desirable criteria | It would be great if you have | Preferred | Even better if | An advantage | Also useful | Ideally you will also have
  over_duty: The role | What you'll do | Your tasks | Day to day | Main duties | The job
  over_other: Benefits | What we offer | In return | Perks | What's in it for you | How to apply | You don't need | What you get | Not required | About us
  other: No experience is necessary, as full training is given. | You do not need a degree. | A driving licence is not required. | No previous knowledge of our software is needed. | You don't need to have worked in care before. | We do not ask for formal qualifications. | No sales background required | Coding skills are not needed for this role. | You won't need your own van or tools. | There is no need to speak French. | Prior experience in banking is not a requirement. | We will teach you everything you need to know about insurance. | Experience not required | No certification necessary | We do not expect you to know SQL. | You need not be a qualified accountant. | A forklift licence isn't needed, as we will train you. | Paid training towards a Level 3 diploma | Funded professional qualifications | Study support for ACCA or CIMA | Company van and fuel card | 28 days of holiday | Free parking | Free meals on shift | Uniform provided | Cycle to work scheme | Enhanced DBS check paid for | Your registration fees paid | Training budget of £1,000 a year | Share of tips | A new laptop | Hybrid working | Staff discount | Regular supervision and mentoring | German lessons at our expense | A friendly, supportive team
de:
  page:
    - Startseite | Jobs finden | Gehalt | Unternehmen | Anmelden | Für Arbeitgeber | Jetzt bewerben | Merken | Erschienen vor 3 Tagen | Feste Anstellung | Vollzeit
    - Ähnliche Jobs | Bilanzbuchhalter (m/w/d) | Nordwerk GmbH | Hamburg | SAP Berater (m/w/d) | Job-Alarm erstellen | Impressum | Datenschutz | Nutzungsbedingungen | Cookie-Einstellungen
  opening: Stellenbeschreibung | Einleitung
  over_must: Ihr Profil | Dein Profil | Anforderungen | Das bringen Sie mit | Was du mitbringst | Qualifikationen | Voraussetzungen | Wir erwarten | Das wünschen wir uns | Damit überzeugen Sie uns | Das zeichnet dich aus | Ihre Qualifikation
  over_nice: Wünschenswert | Von Vorteil | Pluspunkte | Idealerweise außerdem
  over_duty: Ihre Aufgaben | Deine Aufgaben | Das erwartet Sie | Aufgabengebiet | Was du bei uns machst | Tätigkeiten
  over_other: Wir bieten | Unser Angebot | Ihre Vorteile | Benefits | Das bieten wir dir | Über uns | Kontakt | Darauf können Sie sich freuen | Was wir bieten | Unsere Leistungen
  must: Abgeschlossene Ausbildung als Elektroniker oder vergleichbar | Studium der Betriebswirtschaft | Mehrjährige Berufserfahrung im Einkauf | Sie haben Erfahrung in der Lohnabrechnung. | Du kennst dich mit Linux aus. | Sicherer Umgang mit MS Office | Führerschein Klasse B | Gute Deutschkenntnisse in Wort und Schrift | Fundierte Kenntnisse im Arbeitsrecht | Sie verfügen über eine Approbation. | Erste Führungserfahrung | Routine im Schweißen | Staatliche Anerkennung als Erzieherin | Gültiger Staplerschein | Vorausgesetzt werden Kenntnisse in CAD.
  nice: Kenntnisse in SAP sind von Vorteil | Französischkenntnisse wünschenswert | Idealerweise Erfahrung im Außendienst | Ein Meisterbrief ist ein Plus | Erfahrung mit Docker wäre schön, ist aber kein Muss | Branchenkenntnisse sind wünschenswert | Gerne mit Weiterbildung zur Praxisanleitung | Ausbilderschein von Vorteil
  trait: Teamfähigkeit und Zuverlässigkeit | Selbstständige, sorgfältige Arbeitsweise | Freude am Umgang mit Kunden | Du bist kommunikativ und belastbar. | Freundliches Auftreten | Hohes Maß an Eigeninitiative | Einfühlungsvermögen | Organisationstalent und Flexibilität | Sie arbeiten gern im Team. | Verantwortungsbewusstes Handeln
  condition: Bereitschaft zur Schichtarbeit | Reisebereitschaft | Körperliche Belastbarkeit | Bereitschaft zu Wochenenddiensten
  duty: Betreuung unserer Bestandskunden | Sie erstellen Monats- und Jahresabschlüsse. | Wartung und Instandsetzung von Anlagen | Du planst und steuerst Projekte. | Durchführung der Pflege nach Plan | Bearbeitung von Reklamationen | Kommissionieren von Waren | Zusammenarbeit mit Ärzten und Therapeuten | Dokumentation der Ergebnisse | Anleitung von Auszubildenden | Sie beraten Gäste und nehmen Reservierungen an. | Entwicklung neuer Funktionen
  other: 30 Tage Urlaub | Unbefristeter Arbeitsvertrag | Betriebliche Altersvorsorge | Attraktive Vergütung nach Tarif | Flexible Arbeitszeiten und mobiles Arbeiten | Jobticket und Dienstrad | Firmenwagen, auch zur privaten Nutzung | Gründliche Einarbeitung | Bezahlte Weiterbildungen | Ein kollegiales Team mit flachen Hierarchien | Kostenlose Getränke und Parkplätze | Wir sind ein Familienbetrieb mit 80 Beschäftigten. | Bitte senden Sie Ihre Unterlagen mit Gehaltsvorstellung per E-Mail. | Wir freuen uns auf deine Bewerbung! | Schwerbehinderte werden bei gleicher Eignung bevorzugt. | Vorkenntnisse sind nicht erforderlich. | Du brauchst keine Ausbildung. | Zum nächstmöglichen Zeitpunkt suchen wir Verstärkung.
zh:
  page:
    - 首页 | 职位 | 公司 | 登录/注册 | 上传简历 | 立即沟通 | 收藏 | 举报 | 微信扫码分享 | 刚刚活跃
    - 相似职位 | 高级会计 | 销售经理 | 15-25K·13薪 | 工商信息 | 工作地址 | 查看全部职位 | 用户协议 | 隐私政策
  opening: 职位描述 | 职位详情
  over_must: 任职要求 | 岗位要求 | 任职资格 | 职位要求 | 我们希望你 | 招聘条件 | 应聘要求
  over_nice: 加分项 | 优先条件 | 有以下经验者优先
  over_duty: 岗位职责 | 工作内容 | 工作职责 | 你将负责 | 主要职责
  over_other: 福利待遇 | 薪资福利 | 我们提供 | 公司简介 | 联系方式 | 工作时间 | 员工福利
  must: 大专及以上学历，机械相关专业 | 两年以上销售工作经验 | 熟悉劳动法律法规 | 熟练掌握办公软件 | 持有教师资格证 | 能独立完成全盘账务 | 具备项目管理经验 | 英语可作为工作语言 | 精通Java，了解分布式系统 | 有C1驾照 | 能看懂图纸 | 普通话标准
  nice: 有外企工作经验者优先 | 会日语者优先考虑 | 持有中级职称优先 | 有开源项目经验可加分 | 熟悉SAP者更佳 | 硕士学历优先
  trait: 工作认真负责，有耐心 | 良好的沟通能力和团队合作精神 | 抗压能力强 | 性格开朗，积极主动 | 学习能力强，逻辑清晰 | 吃苦耐劳，责任心强 | 细心严谨
  condition: 能适应出差 | 能接受倒班 | 身体健康，年龄18至45岁 | 可接受加班
  duty: 负责客户的开发与维护 | 编制月度财务报表 | 参与系统设计和代码评审 | 协助经理处理日常事务 | 组织员工招聘和培训 | 跟进订单，处理售后问题 | 制定生产计划并监督执行 | 定期盘点库存 | 承担班级教学工作
  other: 五险一金 | 年终奖金，绩效提成 | 包吃包住 | 带薪年假，定期体检 | 周末双休 | 提供带薪培训和晋升机会 | 餐补、交通补贴 | 月薪8000至12000元 | 公司成立于2010年，是一家高新技术企业。 | 有意者请将简历发送至邮箱。 | 无需经验，公司提供培训 | 学历不限 | 弹性工作，节日礼品 | 因业务发展需要，现诚聘英才。
