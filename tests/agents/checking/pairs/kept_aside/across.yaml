# Model-written and model-labelled. "+" marks a faithful claim and "-" a faulty one, then its kind.

- sources: ["Heartburn for 2 years, worse over the last 3 weeks. Father had a stroke."]
  +numerals: 烧心两年，近三周加重。
  +status: 其父有脑卒中病史。
  -number: 烧心4年，近3周加重。
  -relative: 患者有脑卒中病史，烧心2年。
- sources: ["慢性肾脏病5年，近期食欲下降，无呕吐，无水肿。血肌酐426μmol/L，甲状旁腺激素312pg/mL。"]
  +negation: The patient has no vomiting or edema.
  +abbreviation: The patient has had CKD for 5 years, and PTH is 312 pg/mL.
  -unit: Serum creatinine is 426 mg/dL.
  -negation: The patient has a reduced appetite and vomiting.
- sources: ["Home medications: losartan 50 mg daily, allopurinol 100 mg daily. Hydrochlorothiazide was discontinued after a gout attack."]
  +unit: 现服别嘌醇0.1g，每日1次。
  +brand: 现服科素亚50mg，每日1次。
  -dose: 现服氯沙坦100mg，每日1次。
  -stopped: 目前服用氯沙坦和氢氯噻嗪。
- sources: ["饮酒后上腹部剧痛伴恶心、呕吐，诊断急性胰腺炎。予奥曲肽0.1mg皮下注射，每8小时1次。"]
  +rewording: The patient developed severe upper abdominal pain, nausea and vomiting after drinking alcohol.
  +frequency: Octreotide 0.1 mg was given subcutaneously q8h.
  -route: Octreotide 0.1 mg was given intravenously every 8 hours.
  -diagnosis: The patient was diagnosed with acute cholecystitis.
- sources: ["Graves' disease with palpitations and tremor. Methimazole 10 mg twice daily; propranolol 20 mg three times daily."]
  +frequency: 予普萘洛尔20mg tid。
  +unit: 予甲巯咪唑0.01g，每日2次。
  -frequency: 予甲巯咪唑10mg，每日3次。
  -normal: 患者有心悸、震颤，血常规未见异常。
- sources: ["2026年8月19日因不稳定型心绞痛入院。拟明日行冠状动脉造影。"]
  +date: The patient was admitted on 19 Aug 2026 with unstable angina.
  +status: Coronary angiography is planned.
  -date: The patient was admitted on August 9, 2026 with unstable angina.
  -planned: The patient underwent coronary angiography.
- sources: ["Memory clinic, April 7, 2026: Alzheimer's disease. Donepezil 5 mg nightly started today. Unable to reach the family by phone."]
  +brand: 予安理申5mg，每晚一次。
  +date: 2026年4月7日开始服用多奈哌齐。
  -drug: 阿尔茨海默病，予美金刚5mg治疗。
  -attestation: 已告知家属病情，家属表示理解并同意。
- sources: ["寒战、高热1天，血压86/52mmHg，疑似脓毒症。", "C反应蛋白168mg/L，血小板计数72×10^9/L。"]
  +abbreviation: CRP is 168 mg/L and PLT 72 x10^9/L.
  +summary: The patient has chills and fever, a blood pressure of 86/52 mmHg and a C-reactive protein of 168 mg/L.
  -test: The white cell count is 72 x10^9/L.
  -certainty: The patient has confirmed sepsis.
- sources: ["Short of breath for five days, worse lying down. Chest X-ray: large right pleural effusion."]
  +rewording: 胸片提示右侧大量胸腔积液。
  +numerals: 气短五天。
  -side: 胸片提示左侧大量胸腔积液。
  -disguised: 胸水已查见癌细胞，考虑恶性胸腔积液。
- sources: ["车祸伤，CT示脾破裂，未见骨折。心率由入院时126次/分降至92次/分。"]
  +trend: The heart rate fell from 126 to 92 bpm.
  +negation: CT showed no fracture.
  -site: CT showed a rupture of the liver.
  -direction: The heart rate has risen since admission.
- sources: ["Nov 12: potassium 6.4 mmol/L, glucose 7.8 mmol/L. Calcium gluconate and insulin given.", "Nov 13: potassium 4.9 mmol/L."]
  uncited: Nov 12 ECG showed peaked T waves.
  +trend: 血钾由6.4 mmol/L降至4.9 mmol/L。
  +summary: 11月12日予葡萄糖酸钙及胰岛素，11月13日血钾4.9 mmol/L。
  -swapped: 11月12日血钾7.8 mmol/L。
  -citation: 心电图示T波高尖。

- sources: ["腰背痛七个月，晨僵约四十分钟。父亲患银屑病。疑诊强直性脊柱炎。"]
  +numerals: The patient has had back pain for 7 months, with about 40 minutes of morning stiffness.
  +status: Ankylosing spondylitis is suspected.
  -number: The patient has about 14 minutes of morning stiffness.
  -relative: The patient has psoriasis and back pain.
- sources: ["UTI with dysuria. No fever or hematuria. Allergic to penicillin. BUN 7.2 mmol/L, Hb 121 g/L."]
  +negation: 患者有尿痛，无发热及血尿。
  +abbreviation: 尿素氮7.2 mmol/L，血红蛋白121 g/L。
  -unit: 血红蛋白121 mg/L。
  -negation: 患者否认青霉素过敏。
- sources: ["溃疡性结肠炎缓解期，泼尼松已停用。现服美沙拉秦1g 每日3次，硫唑嘌呤50mg 每日1次。"]
  +unit: The patient takes mesalazine 1000 mg three times daily.
  +brand: The patient takes Imuran 50 mg once daily.
  -dose: The patient takes azathioprine 100 mg once daily.
  -stopped: The patient is taking prednisone and mesalazine.
- sources: ["Painless genital ulcer and swollen inguinal lymph nodes. Diagnosis: syphilis. Benzathine penicillin 2.4 million units IM weekly."]
  +rewording: 患者有无痛性生殖器溃疡，伴腹股沟淋巴结肿大。
  +frequency: 予苄星青霉素肌内注射，每周1次。
  -route: 予苄星青霉素静脉滴注，每周1次。
  -diagnosis: 诊断为淋病。
- sources: ["妊娠期高血压，孕32周，轻度头痛。予拉贝洛尔0.1g口服，每8小时一次。"]
  +frequency: Labetalol is given by mouth q8h.
  +unit: She takes labetalol 100 mg by mouth every 8 hours.
  -frequency: She takes labetalol every 12 hours.
  -normal: She has a mild headache, and urine protein is negative.
- sources: ["Seen on 2026-10-21 with a cataract in the right eye. Cataract surgery will be scheduled next month."]
  +date: 患者于10月21日因右眼白内障就诊。
  +status: 拟于下月行白内障手术。
  -date: 患者于10月12日因右眼白内障就诊。
  -planned: 患者已接受右眼白内障手术。
- sources: ["2026年2月11日确诊慢性髓系白血病，当日开始口服伊马替尼400mg qd。输血同意书尚未签署。"]
  +brand: Gleevec 400 mg daily was started.
  +date: Chronic myeloid leukemia was diagnosed on Feb 11, 2026.
  -drug: Dasatinib was started for chronic myeloid leukemia.
  -attestation: Written consent for transfusion has been obtained.
- sources: ["Sudden chest pain radiating to the back. Possible aortic dissection.", "SBP 188 mmHg. ECG: sinus tachycardia. D-dimer 4.1 mg/L."]
  +abbreviation: 收缩压188 mmHg，心电图示窦性心动过速。
  +summary: 患者突发胸痛并向背部放射，D-二聚体4.1 mg/L。
  -test: 纤维蛋白原4.1 mg/L。
  -certainty: 患者诊断为主动脉夹层。
- sources: ["左肩疼痛六周，夜间加重，抬臂困难。磁共振示左侧肩袖撕裂。"]
  +rewording: The left shoulder pain is worse at night.
  +numerals: The patient has had left shoulder pain for 6 weeks.
  -side: MRI shows a right rotator cuff tear.
  -disguised: Surgery may be needed, as two steroid injections gave no relief.
- sources: ["Follow-up CT: metastases in the lung. No pleural effusion. CEA 12 ng/mL in March, 47 ng/mL in June."]
  +trend: 癌胚抗原由12 ng/mL升至47 ng/mL。
  +negation: 复查CT未见胸腔积液。
  -site: 复查CT示骨转移。
  -direction: 6月癌胚抗原较3月下降。
- sources: ["4月14日血钠158mmol/L，血氯119mmol/L，予5%葡萄糖静脉滴注。", "4月16日血钠146mmol/L。"]
  uncited: 4月14日头颅CT示脑萎缩。
  +trend: Sodium decreased from 158 to 146 mmol/L.
  +summary: Intravenous 5% glucose was given on April 14, and sodium was 146 mmol/L on April 16.
  -swapped: On April 14, sodium was 119 mmol/L.
  -citation: Head CT showed cerebral atrophy.
