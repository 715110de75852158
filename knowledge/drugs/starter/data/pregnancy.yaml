# Pregnancy. Only the riskiest drugs are here.

check: pregnancy
population:
  zh: 孕妇
  en: Pregnant patients
limits:
  zh: 不含哺乳期和备孕期；母体获益可能大于风险，由专科权衡
  en: Not breastfeeding, nor planning a pregnancy. A specialist may judge that the mother's need is
    greater
covers: named

rules:
  teratogen:
    severity: contraindicated
    drugs: isotretinoin acitretin thalidomide lenalidomide methotrexate leflunomide mycophenolate
      ribavirin bosentan
    when: pregnant is yes
    source: label
    zh: 可致严重畸形或胎儿死亡。孕妇禁用。
    en: It causes severe malformations or fetal death. Contraindicated in pregnancy.
  warfarin-pregnancy:
    severity: contraindicated
    drugs: warfarin
    when: pregnant is yes
    source: label
    zh: 可致胚胎病和胎儿出血。除血栓高危的机械瓣患者外，孕妇禁用。
    en: It causes embryopathy and fetal bleeding. Contraindicated in pregnancy, except with a
      high-risk mechanical valve.
  raas-pregnancy:
    severity: contraindicated
    drugs: renin_angiotensin_inhibitors
    when: pregnant is yes
    source: label
    zh: 可致胎儿肾衰竭、羊水过少和死亡。发现妊娠即应停用。
    en: It causes fetal kidney failure, oligohydramnios and death. Stop once pregnancy is known.
  valproate-pregnancy:
    severity: contraindicated
    drugs: valproate
    when: pregnant is yes
    source: label
    zh: 可致神经管缺陷和神经发育障碍。除癫痫无其他选择外禁用；不可骤停，请专科处理。
    en: It causes neural tube defects and developmental disorders. Only for epilepsy that nothing
      else controls; do not stop abruptly, and seek specialist advice.
  antiepileptic-pregnancy:
    severity: major
    drugs: carbamazepine phenytoin phenobarbital topiramate lithium
    when: pregnant is yes
    source: label
    zh: 畸形风险增加。不可骤停，请专科权衡。
    en: More risk of malformation. Do not stop abruptly; seek specialist advice.
  abortifacient:
    severity: major
    drugs: misoprostol mifepristone carboprost ergotamine dihydroergotamine
    when: pregnant is yes
    source: label
    zh: 可致流产。除终止妊娠、引产等产科指征外禁用。
    en: It can end the pregnancy. Contraindicated, except for termination, induction or another
      obstetric use.
  hormone-pregnancy:
    severity: contraindicated
    drugs: finasteride dutasteride tamoxifen letrozole anastrozole exemestane leuprorelin goserelin
    when: pregnant is yes
    source: label
    zh: 可损害胎儿发育。孕妇禁用。
    en: It can harm fetal development. Contraindicated in pregnancy.
  cancer-drug-pregnancy:
    severity: major
    drugs: antineoplastics
    when: pregnant is yes
    source: label
    zh: 可致畸或损害胎儿。须经多学科评估。
    en: It can malform or harm the fetus. A multidisciplinary decision is needed.
  statin-pregnancy:
    severity: major
    drugs: statins
    when: pregnant is yes
    source: label
    zh: 妊娠期一般应停用，中国说明书列为禁用。
    en: It is normally stopped in pregnancy, and Chinese labels contraindicate it.
  doac-pregnancy:
    severity: major
    drugs: direct_oral_anticoagulants
    when: pregnant is yes
    source: label
    zh: 可通过胎盘，有出血风险。妊娠期避免使用。
    en: It crosses the placenta and may cause bleeding. Avoid it in pregnancy.
  tetracycline-pregnancy:
    severity: major
    drugs: tetracyclines
    when: pregnant is yes
    source: label
    zh: 影响胎儿牙齿和骨骼发育。避免使用。
    en: It harms fetal teeth and bone. Avoid it.
  quinolone-pregnancy:
    severity: major
    drugs: quinolones
    when: pregnant is yes
    source: label
    zh: 动物研究见软骨损害，中国说明书列为孕妇禁用。
    en: It damages cartilage in animals, and Chinese labels contraindicate it in pregnancy.
  aminoglycoside-pregnancy:
    severity: major
    drugs: aminoglycosides
    when: pregnant is yes
    source: label
    zh: 可致胎儿听力损害。无替代时才使用。
    en: It can damage fetal hearing. Use it only if nothing else serves.
  antimicrobial-pregnancy:
    severity: major
    drugs: co_trimoxazole trimethoprim fluconazole voriconazole itraconazole chloramphenicol
      albendazole
    when: pregnant is yes
    source: label
    zh: 有致畸或胎儿毒性的证据。尽量换用其他药物。
    en: There is evidence of malformation or fetal toxicity. Prefer another drug.
  amiodarone-pregnancy:
    severity: major
    drugs: amiodarone dronedarone
    when: pregnant is yes
    source: label
    zh: 可损害胎儿，胺碘酮可致胎儿甲状腺功能异常。避免使用。
    en: It can harm the fetus, amiodarone through its thyroid. Avoid it.
  nsaid-pregnancy:
    severity: major
    drugs: painkilling_nsaids
    when: pregnant is yes
    source: label
    zh: 孕20周起可致羊水过少，30周起可致动脉导管早闭。避免使用，孕晚期禁用。
    en: From 20 weeks it can cause oligohydramnios, and from 30 close the ductus. Avoid it;
      contraindicated in the third trimester.
  aspirin-pregnancy:
    severity: major
    drugs: aspirin
    when: pregnant is yes; daily_dose > 162 mg
    source: label
    zh: 超过预防子痫前期的小剂量，可致出血和动脉导管早闭。
    en: This is above the low dose that prevents pre-eclampsia, and can cause bleeding and close the
      ductus.
  thiamazole-pregnancy:
    severity: moderate
    drugs: thiamazole carbimazole
    when: pregnant is yes
    source: label
    zh: 孕早期使用可致畸。核实孕周，请专科权衡。
    en: It can malform in the first trimester. Confirm the weeks, and seek specialist advice.
  caution-pregnancy:
    severity: moderate
    drugs: benzodiazepines paroxetine spironolactone atenolol sglt2_inhibitors
      glp_1_receptor_agonists tirzepatide bisphosphonates
    when: pregnant is yes
    source: label
    zh: 说明书提示对胎儿或新生儿有风险。权衡是否换药。
    en: Its label warns of harm to the fetus or newborn. Weigh a change.
