# Model-written frames, filled in for fitting. A line that fits `own` shows the skill; one that fits `others` does not.
en:
  ask: Experience with {} | Experience in {} | Knowledge of {} | {} experience
  skills: data science | welding | Python | cloud computing | physiotherapy | tax law | Salesforce | network security | carpentry | graphic design | SAP | bookkeeping | robotics | midwifery | Terraform | social work | structural engineering | web development | payroll | first aid | AutoCAD | digital marketing | plumbing | artificial intelligence | project management | dentistry | Java | forestry | radiography | Oracle | software testing | catering | logistics | auditing | translation | nursing
  tails: " |  for regional clients |  across three sites |  every month |  in the north of England |  for small firms |  at short notice |  for a retail group"
  others: >-
    Recruited {} specialists | Hired six {} contractors | Headhunted senior {} staff | Sourced candidates for {} roles |
    Placed {} professionals in permanent jobs | Interviewed applicants for {} vacancies | Filled {} positions |
    Screened CVs of {} developers | Recruiting {} engineers and analysts | Wrote job adverts for {} posts |
    Sold {} courses | Sold {} services to companies | Sold licences for {} tools | Pitched {} consulting to buyers |
    Marketed {} workshops | Cold-called firms about {} training | Promoted a {} bootcamp | Resold {} support contracts |
    Sold equipment to {} departments | Sold insurance to {} firms | Selling advertising space to {} companies |
    Sold medicines to {} consultants | Visited {} clinics to sell supplies | Won orders from {} teams |
    Supplied stationery to the {} team | Delivered parcels to {} sites | Drove {} staff to their appointments |
    Arranged lunches for a {} summit | Provided refreshments at a {} seminar | Booked venues for {} conferences |
    Organised travel for the {} department | Served food at a {} trade fair | Set out chairs for {} lectures |
    Ran the cloakroom at a {} exhibition | Photographed a {} awards dinner | Took bookings for {} classes |
    Booked taxis for {} experts | Cleaned the offices of a {} company | Guarded the entrance of a {} firm |
    Answered phones for a {} practice | Invoiced customers for {} lessons | Ordered {} textbooks for the library |
    Processed expenses for {} consultants | Printed brochures about {} | Scheduled meetings for the {} manager |
    Forwarded queries to the {} team | Asked the {} department to fix faults | Sat next to the {} group |
    Stocked shelves with {} magazines | Organised the catering for a {} event | Made coffee for {} trainers
  own: >-
    Used {} | Worked in {} | Carried out {} | Built tools with {} | Led {} projects | Delivered {} work |
    Responsible for {} | Applied {} to real problems | Taught {} to new colleagues | Trained staff in {} |
    Tracked orders in {} | Recorded sales in {} | Logged candidates in {} | Tracked applicants using {} |
    Ran {} | Managed {} | Handled all {} tasks | Provided {} services | Developed {} solutions | Introduced {} |
    Kept customer records in {} | Built weekly reports in {} | Advised clients on {} | Practised {} |
    Improved {} processes | Performed {} duties | Supervised a {} team | Completed {} jobs | Maintained {} systems |
    Forecast demand in {} | Organised the rota with {} | Cut costs by using {} | Specialised in {} | Wrote {} code |
    Sold products and kept accounts in {} | Hired staff and ran {} | Planned and delivered {} | Oversaw {}
de:
  ask: Erfahrung in {} | Kenntnisse in {}
  skills: Buchhaltung | Python | Physiotherapie | Datenanalyse | SAP | Logistik | Elektrotechnik | Marketing
  tails: " |  für Kunden |  in der Region"
  others: Verkauf von Schulungen zu {} | Rekrutierung von Fachkräften für {} | Vermittelte Experten für {} | Lieferte Pakete an die Abteilung {} | Catering für eine Tagung über {} | Verkaufte Kurse in {} | Post in die {} gebracht
  own: Verantwortlich für {} | Tägliche Arbeit mit {} | Leitung der {} | Erstellte Berichte mit {} | Durchführung der {} | Einführung von {} | Pflege der Daten in {}
zh:
  ask: 有{}经验 | 熟悉{}
  skills: 机器学习 | 网络安全 | 财务核算 | Python | 平面设计 | 数据分析 | 物流管理 | 焊接
  tails: " | ，覆盖华东地区 | ，每月一次"
  others: 招聘{}工程师 | 向企业销售{}课程 | 为{}会议安排餐饮 | 给{}部门送货 | 为{}岗位筛选简历 | 推销{}培训
  own: 负责{} | 使用{}完成报表 | 从事{}工作 | 主导{}项目 | 独立完成{} | 带领团队开展{}
