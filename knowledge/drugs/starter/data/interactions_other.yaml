# Interactions of drugs for the nervous system, infection, immunity and cancer.

check: interaction
population:
  zh: 各年龄患者，全身用药
  en: Any age, by systemic routes
limits:
  zh: 不考虑剂量、给药间隔和监测结果
  en: No regard to dose, timing or monitoring results

rules:
  linezolid-serotonergic:
    severity: major
    drugs: linezolid
    others: serotonin_reuptake_blockers tricyclic_like serotonergic_opioids mirtazapine trazodone
      buspirone bupropion mao_cleared_triptans
    source: label
    zh: 可致5-羟色胺综合征。尽量避免；必须合用时严密观察。
    en: Risk of serotonin syndrome. Avoid if possible, or observe closely.
  linezolid-pressor:
    severity: moderate
    drugs: linezolid
    others: amphetamine_like dopamine adrenaline noradrenaline
    source: label
    zh: 升压反应增强。监测血压，从小剂量开始。
    en: The pressor response is stronger. Follow the blood pressure, and start low.
  maoi-antidepressant:
    severity: contraindicated
    drugs: mao_inhibiting
    others: mirtazapine trazodone bupropion buspirone cyclobenzaprine st_john_s_wort
    source: label
    zh: 可致5-羟色胺综合征或高血压危象。禁止合用，须间隔14天。
    en: Risk of serotonin syndrome or hypertensive crisis. Do not combine; leave 14 days between
      them.
  tramadol-serotonergic:
    severity: major
    drugs: tramadol pethidine
    others: serotonin_reuptake_blockers tricyclic_like
    source: label
    zh: 可致5-羟色胺综合征和癫痫发作。尽量换用其他镇痛药。
    en: Risk of serotonin syndrome and seizures. Prefer another analgesic.
  ssri-serotonergic:
    severity: moderate
    drugs: serotonin_reuptake_blockers
    others: tricyclic_like triptans lithium fentanyl methadone dextromethorphan trazodone buspirone
    source: label
    zh: 可能发生5-羟色胺综合征。注意激越、震颤和发热。
    en: Serotonin syndrome is possible. Watch for agitation, tremor and fever.
  opioid-sedative:
    severity: major
    drugs: opioids
    others: sleeping_drugs phenobarbital
    source: label
    zh: 可致深度镇静、呼吸抑制甚至死亡。仅在无替代方案时以最低剂量短期合用，并监测呼吸。
    en: Risk of deep sedation, respiratory depression and death. Combine only if nothing else
      serves, briefly, at the lowest doses, and watch breathing.
  opioid-gabapentinoid:
    severity: moderate
    drugs: opioids
    others: gabapentin pregabalin baclofen tizanidine antipsychotics promethazine
    source: label
    zh: 镇静和呼吸抑制作用叠加。从小剂量开始并观察。
    en: Sedation and respiratory depression add up. Start low and observe.
  opioid-cyp3a4:
    severity: major
    drugs: fentanyl oxycodone sufentanil methadone hydrocodone
    others: strong_cyp3a4_blockers
    source: label
    zh: 阿片浓度升高，可致呼吸抑制。减量并监测。
    en: Opioid levels rise, which risks respiratory depression. Reduce and monitor.
  opioid-antagonist:
    severity: major
    drugs: opioids
    others: naltrexone
    source: label:naltrexone
    zh: 镇痛失效并可诱发急性戒断。避免合用。
    en: Analgesia fails, and withdrawal may be precipitated. Avoid the combination.
  sedative-cyp3a4:
    severity: major
    drugs: midazolam alprazolam triazolam estazolam quetiapine
    others: strong_cyp3a4_blockers
    source: label
    zh: 血药浓度成倍升高，镇静加深、延长。按说明书避免合用或减量。
    en: Levels rise severalfold, and sedation is deeper and longer. Avoid or reduce, as the label
      says.
  lithium-retention:
    severity: major
    drugs: lithium
    others: potassium_wasting renin_angiotensin_inhibitors painkilling_nsaids
    source: label
    zh: 锂排泄减少，可致锂中毒。避免合用，或减量并监测血锂。
    en: Less lithium is excreted, which risks toxicity. Avoid, or reduce and measure the level.
  clozapine-cyp1a2:
    severity: major
    drugs: clozapine
    others: fluvoxamine ciprofloxacin
    source: label
    zh: 氯氮平浓度成倍升高，可致惊厥和深度镇静。换药或减量。
    en: Clozapine levels rise severalfold, with seizures and deep sedation. Change drug or reduce.
  clozapine-carbamazepine:
    severity: major
    drugs: clozapine
    others: carbamazepine
    source: label
    zh: 粒细胞缺乏风险增加，氯氮平浓度下降。避免合用。
    en: More risk of agranulocytosis, and clozapine levels fall. Avoid the combination.
  duloxetine-cyp1a2:
    severity: major
    drugs: duloxetine
    others: fluvoxamine ciprofloxacin
    source: label
    zh: 度洛西汀浓度成倍升高。避免合用。
    en: Duloxetine levels rise severalfold. Avoid the combination.
  levodopa-antagonist:
    severity: major
    drugs: dopamine_blocking_antiemetics
    others: levodopa pramipexole ropinirole
    source: label
    zh: 作用相互拮抗，帕金森症状加重。避免合用。
    en: Each opposes the other, and parkinsonism worsens. Avoid the combination.
  metoclopramide-antipsychotic:
    severity: major
    drugs: metoclopramide
    others: antipsychotics
    source: label
    zh: 锥体外系反应和恶性综合征风险增加。避免合用。
    en: More risk of extrapyramidal effects and neuroleptic malignant syndrome. Avoid the
      combination.
  valproate-carbapenem:
    severity: major
    drugs: valproate
    others: carbapenems
    source: label
    zh: 丙戊酸浓度在一两天内骤降，可致癫痫发作，加量难以纠正。避免合用。
    en: Valproate levels collapse within a day or two and seizures can follow; a higher dose does
      not help. Avoid the combination.
  valproate-lamotrigine:
    severity: moderate
    drugs: lamotrigine
    others: valproate
    source: label
    zh: 拉莫三嗪浓度加倍，严重皮疹风险增加。核对是否按合用方案减量和滴定。
    en: Lamotrigine levels double, with more risk of serious rash. Check that the lower titration
      schedule is used.
  carbamazepine-cyp3a4:
    severity: major
    drugs: carbamazepine
    others: clarithromycin erythromycin azole_antifungals rate_slowing_calcium_blockers isoniazid
    source: label
    zh: 卡马西平浓度升高而中毒，另一药可能失效。换药或监测血药浓度。
    en: Carbamazepine may become toxic, and the other drug may fail. Change drug or measure the
      level.
  phenytoin-inhibitor:
    severity: major
    drugs: phenytoin
    others: fluconazole voriconazole amiodarone isoniazid co_trimoxazole fluoropyrimidines
    source: label
    zh: 苯妥英浓度升高而中毒。监测血药浓度。
    en: Phenytoin may become toxic. Measure the level.
  azole-inducer:
    severity: contraindicated
    drugs: voriconazole isavuconazole
    others: rifampicin rifabutin rifapentine carbamazepine phenobarbital st_john_s_wort
    source: label
    zh: 抗真菌药浓度大幅下降而失效。禁止合用。
    en: Antifungal levels fall so far that it fails. Do not combine.
  inducer-loss:
    severity: major
    drugs: itraconazole posaconazole dolutegravir sofosbuvir imatinib osimertinib gefitinib
      erlotinib ibrutinib quetiapine
    others: strong_enzyme_inducers
    source: label
    zh: 血药浓度明显下降，可致治疗失败。避免合用或按说明书调整。
    en: Levels fall markedly and treatment may fail. Avoid, or adjust as the label says.
  contraceptive-inducer:
    severity: major
    drugs: contraceptives ethinylestradiol levonorgestrel
    others: strong_enzyme_inducers
    source: label
    zh: 可致避孕失败。改用不受酶诱导影响的避孕方法。
    en: Contraception may fail. Use a method that enzyme induction does not affect.
  ritonavir-antiarrhythmic:
    severity: contraindicated
    drugs: ritonavir nirmatrelvir_ritonavir
    others: amiodarone propafenone flecainide quinidine
    source: label
    zh: 抗心律失常药浓度升高，可致严重心律失常。禁止合用。
    en: Antiarrhythmic levels rise, with serious arrhythmia. Do not combine.
  theophylline-cyp1a2:
    severity: major
    drugs: theophyllines
    others: ciprofloxacin norfloxacin fluvoxamine erythromycin clarithromycin cimetidine
    source: label
    zh: 茶碱浓度升高，可致惊厥和心律失常。换药，或减量并监测血药浓度。
    en: Theophylline levels rise, with seizures and arrhythmia. Change drug, or reduce and measure
      the level.
  colchicine-cyp3a4:
    severity: contraindicated
    drugs: colchicine
    others: strong_cyp3a4_blockers ciclosporin
    source: label
    zh: 可致致命的秋水仙碱中毒。肝肾功能不全者禁止合用，其他患者也应避免。
    en: Colchicine poisoning can be fatal. Never combine with liver or kidney impairment, and avoid
      it otherwise.
  colchicine-moderate-cyp3a4:
    severity: major
    drugs: colchicine
    others: moderate_cyp3a4_blockers
    source: label
    zh: 秋水仙碱浓度升高。减量，注意腹泻、肌病和骨髓抑制。
    en: Colchicine levels rise. Reduce, and watch for diarrhoea, myopathy and marrow suppression.
  allopurinol-thiopurine:
    severity: major
    drugs: allopurinol
    others: thiopurines
    source: label
    zh: 可致致命的骨髓抑制。避免合用；必须合用时硫嘌呤减至原量的1/4至1/3并监测血常规。
    en: Marrow suppression can be fatal. Avoid, or cut the thiopurine to a quarter or a third and
      follow the blood count.
  methotrexate-trimethoprim:
    severity: contraindicated
    drugs: methotrexate
    others: co_trimoxazole trimethoprim
    source: label
    zh: 抗叶酸作用叠加且排泄减少，可致全血细胞减少。避免合用。
    en: Folate antagonism adds up and excretion falls, which can cause pancytopenia. Do not combine.
  methotrexate-nsaid:
    severity: major
    drugs: methotrexate
    others: nsaids probenecid
    source: label
    zh: 甲氨蝶呤排泄减少，可致骨髓抑制和肾损伤。大剂量时禁止合用；每周小剂量时监测血常规和肌酐。
    en: Less methotrexate is excreted, which risks marrow and kidney injury. Never with high doses;
      with low weekly ones, follow blood count and creatinine.
  methotrexate-clearance:
    severity: moderate
    drugs: methotrexate
    others: penicillins proton_pump_inhibitors ciprofloxacin
    source: label
    zh: 甲氨蝶呤清除可能延迟，大剂量时尤甚。注意毒性。
    en: Methotrexate may be cleared more slowly, above all at high doses. Watch for toxicity.
  calcineurin-inhibitor:
    severity: major
    drugs: calcineurin_inhibitors sirolimus everolimus
    others: strong_cyp3a4_blockers moderate_cyp3a4_blockers
    source: label
    zh: 免疫抑制剂浓度升高，可致肾毒性和神经毒性。调整剂量并监测血药浓度。
    en: Immunosuppressant levels rise, with kidney and nerve toxicity. Adjust, and measure the
      level.
  calcineurin-inducer:
    severity: major
    drugs: calcineurin_inhibitors sirolimus everolimus
    others: strong_enzyme_inducers
    source: label
    zh: 免疫抑制剂浓度下降，可致排斥反应。避免合用或监测血药浓度。
    en: Immunosuppressant levels fall, which risks rejection. Avoid, or measure the level.
  vinca-cyp3a4:
    severity: major
    drugs: vincristine vinorelbine docetaxel ibrutinib
    others: strong_cyp3a4_blockers
    source: label
    zh: 抗肿瘤药浓度升高，毒性加重。避免合用。
    en: Levels and toxicity of the cancer drug rise. Avoid the combination.
  tamoxifen-cyp2d6:
    severity: moderate
    drugs: tamoxifen
    others: paroxetine fluoxetine bupropion
    source: label
    zh: 他莫昔芬活性代谢物减少。尽量换用其他抗抑郁药。
    en: Less of tamoxifen's active metabolite is made. Prefer another antidepressant.
  aminoglycoside-loop:
    severity: major
    drugs: aminoglycosides
    others: loop_diuretics
    source: label
    zh: 耳毒性和肾毒性增加。避免合用，或监测血药浓度、肌酐和听力。
    en: More toxicity to ear and kidney. Avoid, or follow levels, creatinine and hearing.
  nephrotoxic-pair:
    severity: moderate
    drugs: aminoglycosides vancomycin norvancomycin amphotericin_b polymyxin_b colistin cisplatin
    others: aminoglycosides vancomycin norvancomycin amphotericin_b polymyxin_b colistin cisplatin
      calcineurin_inhibitors
    source: label
    zh: 肾毒性叠加。监测肌酐和血药浓度。
    en: Kidney toxicity adds up. Follow creatinine and drug levels.
  vancomycin-piperacillin:
    severity: moderate
    drugs: vancomycin
    others: piperacillin
    source: label:piperacillin_tazobactam
    zh: 急性肾损伤发生率增加。监测肌酐。
    en: Acute kidney injury is more frequent. Follow the creatinine.
  aminoglycoside-relaxant:
    severity: moderate
    drugs: aminoglycosides polymyxin_b colistin
    others: rocuronium cisatracurium suxamethonium
    source: label
    zh: 神经肌肉阻滞增强、延长。监测呼吸。
    en: Neuromuscular block is deeper and longer. Watch breathing.
  ceftriaxone-calcium:
    severity: major
    drugs: calcium_gluconate calcium_chloride lactated_ringer_s ringer_s_solution
    routes: intravenous
    others: ceftriaxone
    source: label:ceftriaxone
    zh: 可形成头孢曲松钙沉淀。不得混合或经同一管路同时输注，序贯给药须冲管；新生儿禁止合用。
    en: Ceftriaxone-calcium can precipitate. Never mix them or run them in one line, and flush
      between; in a neonate, do not combine at all.
  disulfiram-like:
    severity: major
    drugs: disulfiram_like
    others: ethanol
    source: label
    zh: 可致双硫仑样反应。用药期间及停药后数日内避免酒精和含乙醇制剂。
    en: Risk of a disulfiram-like reaction. No alcohol, or medicine that holds it, during treatment
      and for some days after.
  disulfiram-nitroimidazole:
    severity: contraindicated
    drugs: nitroimidazoles
    others: disulfiram
    source: label
    zh: 可致精神病性反应。停用双硫仑2周内不得使用。
    en: Risk of a psychotic reaction. Not within 2 weeks of disulfiram.
  quinolone-steroid:
    severity: moderate
    drugs: quinolones
    others: systemic_steroids
    when: age >= 60
    source: label
    zh: 肌腱炎和肌腱断裂风险增加。尽量避免，出现肌腱疼痛即停药。
    en: More risk of tendinitis and rupture. Avoid if possible, and stop at any tendon pain.
  quinolone-nsaid:
    severity: minor
    drugs: quinolones
    others: painkilling_nsaids
    source: label
    zh: 中枢兴奋和惊厥风险增加。有癫痫史者避免。
    en: More risk of CNS stimulation and seizures. Avoid with a history of epilepsy.
  chelation:
    severity: moderate
    drugs: quinolones tetracyclines dolutegravir
    routes: oral
    others: chelating_cations
    source: label
    zh: 螯合使吸收明显减少。按说明书错开服药时间，至少2小时。
    en: Chelation cuts absorption markedly. Separate the doses as the label says, by 2 hours at
      least.
  absorption:
    severity: minor
    drugs: levothyroxine alendronate risedronate
    routes: oral
    others: chelating_cations
    source: label
    zh: 吸收减少。错开服药时间，左甲状腺素须间隔4小时。
    en: Less is absorbed. Separate the doses, by 4 hours for levothyroxine.
  kinase-inhibitor-acid:
    severity: moderate
    drugs: gefitinib erlotinib
    others: acid_suppressants
    source: label
    zh: 吸收减少，疗效可能下降。尽量避免合用。
    en: Less is absorbed, and it may work less well. Avoid if possible.
  isotretinoin-tetracycline:
    severity: major
    drugs: isotretinoin
    others: tetracyclines
    source: label
    zh: 可致颅内压增高。避免合用。
    en: Risk of raised intracranial pressure. Avoid the combination.
