# Diagnoses that speak against a drug. No drug's list is complete, so nothing is declared covered.

check: contraindication
population:
  zh: 有该诊断记录的患者
  en: Patients with the diagnosis on record
limits:
  zh: 诊断名称不反映分期、严重程度和是否已纠正
  en: A diagnosis does not say its stage, its severity, or whether it has been put right

rules:
  beta-blocker-asthma:
    severity: contraindicated
    drugs: non_selective_beta_blockers
    routes: "*"
    when: diagnosis is asthma
    source: label
    zh: 可诱发严重支气管痉挛，滴眼剂也不例外。哮喘患者禁用。
    en: It can cause severe bronchospasm, even as eye drops. Contraindicated in asthma.
  selective-beta-blocker-asthma:
    severity: moderate
    drugs: beta_blockers -non_selective_beta_blockers
    when: diagnosis is asthma
    source: label
    zh: 可能诱发支气管痉挛。严重哮喘禁用，其余从小剂量开始。
    en: It may cause bronchospasm. Not in severe asthma; otherwise start low.
  heart-block:
    severity: major
    drugs: beta_blockers rate_slowing_calcium_blockers amiodarone dronedarone ivabradine
      cardiac_glycosides
    when: diagnosis is atrioventricular_block, sick_sinus_syndrome
    source: label
    zh: 可加重传导阻滞。二、三度阻滞或病窦而无起搏器者禁用。
    en: It can worsen the block. Contraindicated in second- or third-degree block or sick sinus
      without a pacemaker.
  pre-excitation:
    severity: major
    drugs: cardiac_glycosides rate_slowing_calcium_blockers
    when: diagnosis is pre_excitation_syndrome
    source: label
    zh: 预激合并房颤时可诱发室颤。避免使用。
    en: With pre-excited atrial fibrillation it can cause ventricular fibrillation. Avoid it.
  nitrate-hypotension:
    severity: major
    drugs: nitrates
    routes: "*"
    when: diagnosis is hypotension, shock
    source: label
    zh: 可使血压进一步下降。休克或严重低血压（收缩压低于90 mmHg）时禁用。
    en: It lowers the pressure further. Contraindicated in shock or marked hypotension (systolic
      below 90 mmHg).
  heart-failure:
    severity: major
    drugs: pioglitazone rosiglitazone cilostazol dronedarone flecainide propafenone
    when: diagnosis is heart_failure
    source: label
    zh: 可加重心力衰竭或增加死亡。避免使用。
    en: It can worsen heart failure or raise mortality. Avoid it.
  hfref-calcium-blocker:
    severity: major
    drugs: rate_slowing_calcium_blockers
    when: diagnosis is hfref
    source: label
    zh: 负性肌力作用可加重心力衰竭。避免使用。
    en: It weakens contraction and can worsen heart failure. Avoid it.
  nsaid-heart:
    severity: moderate
    drugs: painkilling_nsaids
    when: diagnosis is heart_failure, myocardial_infarction
    source: label
    zh: 可致水钠潴留和血栓事件。尽量避免。
    en: Risk of fluid retention and thrombotic events. Avoid it if possible.
  nsaid-ulcer:
    severity: major
    drugs: painkilling_nsaids
    when: diagnosis is peptic_ulcer, gastrointestinal_bleeding
    source: label
    zh: 可致溃疡出血或穿孔。活动性溃疡或出血者禁用。
    en: An ulcer may bleed or perforate. Contraindicated while an ulcer or bleeding is active.
  antithrombotic-bleeding:
    severity: major
    drugs: anticoagulants antiplatelets thrombolytics
    when: diagnosis is gastrointestinal_bleeding, intracranial_haemorrhage,
      intracerebral_haemorrhage, subarachnoid_haemorrhage, haemophilia
    source: label
    zh: 活动性出血者禁用。核实出血是否已控制。
    en: Contraindicated with active bleeding. Confirm that it has been controlled.
  aspirin-ulcer:
    severity: major
    drugs: aspirin
    when: diagnosis is peptic_ulcer
    source: label
    zh: 活动性消化性溃疡者禁用。核实溃疡是否愈合及胃黏膜保护。
    en: Contraindicated with an active ulcer. Confirm healing and gastroprotection.
  prasugrel-stroke:
    severity: contraindicated
    drugs: prasugrel
    when: diagnosis is stroke, transient_ischaemic_attack
    source: label
    zh: 颅内出血风险增加。有卒中或短暂性脑缺血发作史者禁用。
    en: More risk of intracranial bleeding. Contraindicated after a stroke or TIA.
  heparin-hit:
    severity: contraindicated
    drugs: heparins
    routes: "*"
    when: diagnosis is heparin_induced_thrombocytopenia
    source: label
    zh: 可再发血栓和血小板减少。禁用，包括封管。
    en: Thrombosis and thrombocytopenia can recur. Contraindicated, even as a flush.
  doac-valve:
    severity: major
    drugs: direct_oral_anticoagulants
    when: diagnosis is mitral_stenosis, antiphospholipid_syndrome, 机械瓣, mechanical valve, mechanical
      heart valve
    source: label
    zh: 机械瓣、中重度二尖瓣狭窄或抗磷脂综合征患者不应以此代替华法林。
    en: It should not replace warfarin with a mechanical valve, moderate or severe mitral stenosis,
      or antiphospholipid syndrome.
  hyperkalaemia:
    severity: contraindicated
    drugs: potassium_supplements potassium_sparing suxamethonium
    when: diagnosis is hyperkalaemia
    source: label
    zh: 可使血钾进一步升高而致心脏骤停。高钾血症禁用。
    en: Potassium can rise further and stop the heart. Contraindicated in hyperkalaemia.
  angioedema:
    severity: contraindicated
    drugs: ace_inhibitors neprilysin_inhibitors
    when: diagnosis is angioedema
    source: label
    zh: 可再发血管性水肿而危及气道。禁用。
    en: Angioedema can recur and close the airway. Contraindicated.
  raas-renal-artery:
    severity: major
    drugs: renin_angiotensin_inhibitors
    when: diagnosis is 双侧肾动脉狭窄, bilateral renal artery stenosis
    source: label
    zh: 可致急性肾衰竭。避免使用。
    en: Risk of acute kidney failure. Avoid it.
  metformin-acidosis:
    severity: contraindicated
    drugs: metformin sglt2_inhibitors
    when: diagnosis is diabetic_ketoacidosis, lactic_acidosis
    source: label
    zh: 可加重酸中毒。不得使用。
    en: It can worsen the acidosis. Do not give it.
  myasthenia:
    severity: major
    drugs: quinolones aminoglycosides macrolides magnesium_sulfate polymyxin_b colistin
      benzodiazepines
    when: diagnosis is myasthenia_gravis
    source: label
    zh: 可加重肌无力而致呼吸衰竭。避免使用。
    en: Weakness can worsen to respiratory failure. Avoid it.
  parkinson:
    severity: major
    drugs: dopamine_blocking_antiemetics haloperidol chlorpromazine flunarizine
    when: diagnosis is parkinson_s_disease
    source: label
    zh: 可加重帕金森症状。避免使用。
    en: It worsens parkinsonism. Avoid it.
  seizure:
    severity: major
    drugs: bupropion tramadol metoclopramide
    when: diagnosis is epilepsy
    source: label
    zh: 可诱发癫痫发作。避免使用。
    en: It can provoke seizures. Avoid it.
  obstruction:
    severity: major
    drugs: metoclopramide domperidone mosapride loperamide bisacodyl senna
    when: diagnosis is bowel_obstruction
    source: label
    zh: 机械性肠梗阻时禁用。
    en: Contraindicated with mechanical bowel obstruction.
  anticholinergic:
    severity: major
    drugs: atropine anisodamine hyoscine trihexyphenidyl oxybutynin solifenacin tolterodine
    when: diagnosis is glaucoma
    source: label
    zh: 可诱发闭角型青光眼急性发作。核实青光眼类型。
    en: It can provoke acute angle closure. Confirm the type of glaucoma.
  retention:
    severity: moderate
    drugs: atropine anisodamine hyoscine pseudoephedrine
    when: diagnosis is benign_prostatic_hyperplasia
    source: label
    zh: 可致急性尿潴留。尽量避免。
    en: Risk of acute urinary retention. Avoid it if possible.
  triptan-vascular:
    severity: contraindicated
    drugs: triptans ergotamine dihydroergotamine
    when: diagnosis is coronary_artery_disease, myocardial_infarction, angina, stroke,
      peripheral_arterial_disease
    source: label
    zh: 可致血管痉挛和缺血。禁用。
    en: It can cause vasospasm and ischaemia. Contraindicated.
  liver-failure:
    severity: major
    drugs: statins paracetamol valproate methotrexate nimesulide ketoconazole
    when: diagnosis is liver_failure
    source: label
    zh: 可加重肝损伤。严重肝病禁用。
    en: It can injure the liver further. Contraindicated in severe liver disease.
  amiodarone-thyroid:
    severity: major
    drugs: amiodarone
    when: diagnosis is hyperthyroidism, interstitial_lung_disease
    source: label
    zh: 可加重甲状腺或肺部疾病。尽量避免。
    en: It can worsen thyroid or lung disease. Avoid it if possible.
  g6pd:
    severity: major
    drugs: co_trimoxazole nitrofurantoin furazolidone sulfasalazine methylene_blue
    when: diagnosis is d55.0, g6pd, 蚕豆病, 葡萄糖-6-磷酸脱氢酶缺乏
    source: label
    zh: G6PD缺乏者可发生急性溶血。避免使用。
    en: Risk of acute haemolysis with G6PD deficiency. Avoid it.
  disulfiram-drinker:
    severity: major
    drugs: disulfiram_like
    when: diagnosis is alcohol_dependence, 酒精中毒, 醉酒, alcohol intoxication
    source: label
    zh: 与酒精同用可致双硫仑样反应。核实近期饮酒情况，用药期间及停药后数日内禁酒。
    en: With alcohol it causes a disulfiram-like reaction. Ask about recent drinking; none during
      treatment and for some days after.
  long-qt:
    severity: major
    drugs: qt_prolonging
    when: diagnosis is 长qt, qt间期延长, long qt, 尖端扭转, torsade
    source: label
    zh: 可诱发尖端扭转型室速。避免使用。
    en: It can provoke torsade de pointes. Avoid it.
  oestrogen-thrombosis:
    severity: major
    drugs: estradiol ethinylestradiol contraceptives
    when: diagnosis is venous_thromboembolism, deep_vein_thrombosis, pulmonary_embolism,
      breast_cancer
    source: label
    zh: 有血栓栓塞史或乳腺癌者禁用雌激素。
    en: Oestrogens are contraindicated after thromboembolism and in breast cancer.
