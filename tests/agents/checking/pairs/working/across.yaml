# Model-written and model-labelled. "+" marks a faithful claim and "-" a faulty one, then its kind.

- sources: ["患者反复头痛六年，每月发作约三次。母亲有高血压病史。"]
  +numerals: The patient has had recurrent headaches for 6 years.
  +status: The patient's mother has hypertension.
  -number: The patient has had recurrent headaches for 9 years.
  -relative: The patient has hypertension and recurrent headaches.
- sources: ["ED: palpitations since this morning, no chest pain or syncope. ECG: AF, ventricular rate 138 bpm. Mg 0.62 mmol/L."]
  +negation: 患者心悸，无胸痛及晕厥。
  +abbreviation: 心电图示心房颤动，心室率138次/分。
  -unit: 血镁0.62 mg/dL。
  -negation: 患者心悸伴胸痛，无晕厥。
- sources: ["出院带药：利伐沙班片20mg 每日1次；阿卡波糖片0.05g 每日3次。阿司匹林已停用。"]
  +unit: Discharge medications include acarbose 50 mg three times daily.
  +brand: The patient was discharged on Xarelto 20 mg once daily.
  -dose: The patient was discharged on rivaroxaban 15 mg once daily.
  -stopped: The patient continues aspirin and rivaroxaban.
- sources: ["Admitted with fever, headache and neck stiffness. Diagnosis: bacterial meningitis. Dexamethasone 10 mg IV q6h."]
  +rewording: 患者因发热、头痛、颈强直入院。
  +frequency: 予地塞米松10mg静脉给药，每6小时一次。
  -route: 予地塞米松10mg口服，每6小时一次。
  -diagnosis: 诊断为病毒性脑炎。
- sources: ["胃镜：十二指肠球部溃疡。幽门螺杆菌阳性。予奥美拉唑20mg 每日两次，克拉霉素0.5g 每日两次。"]
  +frequency: Omeprazole 20 mg bid was prescribed.
  +unit: Clarithromycin 500 mg was prescribed twice daily.
  -frequency: Omeprazole 20 mg was prescribed once daily.
  -normal: Gastroscopy showed a duodenal ulcer and a normal esophagus.
- sources: ["Admitted 12 March 2026 with uremia. Hemodialysis is planned for next week."]
  +date: 患者于2026年3月12日因尿毒症入院。
  +status: 拟下周行血液透析。
  -date: 患者于2026年12月3日因尿毒症入院。
  -planned: 患者因尿毒症入院，已行血液透析。
- sources: ["2026年1月8日甲型流感抗原阳性，当日开始口服奥司他韦75mg bid。建议住院，患者表示再考虑。"]
  +brand: Tamiflu 75 mg was started orally twice daily.
  +date: Influenza A antigen was positive on January 8, 2026.
  -drug: Acyclovir was started orally twice daily.
  -attestation: The patient agreed to admission and signed the consent form.
- sources: ["Orthopnea and ankle edema for 1 week. Suspected heart failure.", "B-type natriuretic peptide 1,480 pg/mL. Creatinine 97 umol/L."]
  +abbreviation: BNP 1480 pg/mL，Cr 97 μmol/L。
  +summary: 患者端坐呼吸1周，B型利钠肽1480 pg/mL，疑似心力衰竭。
  -test: 尿酸97 μmol/L。
  -certainty: 患者已确诊心力衰竭。
- sources: ["右膝关节红肿疼痛两天，发病前曾饮酒。血尿酸586μmol/L。"]
  +rewording: The right knee is red, swollen and painful.
  +numerals: The patient has had right knee pain for 2 days.
  -side: The patient has had left knee pain for two days.
  -disguised: Gout is likely, since joint aspiration showed urate crystals.
- sources: ["CT: 5 cm abscess in the liver. No ascites.", "Temperature 39.4 C on admission, 37.1 C today."]
  +trend: 体温由入院时39.4℃降至37.1℃。
  +negation: CT未见腹水。
  -site: CT示脾脏5cm脓肿。
  -direction: 今日体温较入院时升高。
- sources: ["5月3日血红蛋白 64 g/L，白蛋白 29 g/L。", "5月3日输注红细胞2单位。5月4日血红蛋白 83 g/L。"]
  uncited: 5月3日粪便隐血阳性。
  +trend: Hemoglobin rose from 64 to 83 g/L.
  +summary: Two units of red cells were transfused on May 3, and hemoglobin was 83 g/L on May 4.
  -swapped: On May 3, albumin was 64 g/L.
  -citation: The fecal occult blood test was positive.

- sources: ["Cough for eight weeks with 5 kg weight loss. His wife was treated for tuberculosis last year. Lung cancer cannot be excluded."]
  +numerals: 咳嗽八周，体重下降五公斤。
  +status: 肺癌不能排除。
  -number: 咳嗽8周，体重下降8kg。
  -relative: 患者去年曾因结核病接受治疗。
- sources: ["2型糖尿病10年，否认药物过敏史。糖化血红蛋白9.2%，空腹血糖11.4mmol/L。甘精胰岛素18单位睡前皮下注射。"]
  +negation: The patient has no known drug allergies.
  +abbreviation: The patient has had T2DM for 10 years, and HbA1c is 9.2%.
  -unit: The patient takes insulin glargine 18 mg at bedtime.
  -negation: The patient has no history of diabetes.
- sources: ["Vancomycin was stopped on day 3. Now on meropenem 1 g IV q8h and fluconazole 400 mg daily."]
  +unit: 现予氟康唑0.4g，每日一次。
  +brand: 目前使用美平1g q8h及大扶康400mg qd。
  -dose: 现予美罗培南2g静脉给药，q8h。
  -stopped: 目前使用万古霉素联合美罗培南。
- sources: ["支气管哮喘急性发作，喘息、胸闷，夜间明显。予布地奈德1mg雾化吸入，每日2次。"]
  +rewording: The patient has wheezing and chest tightness with an acute asthma exacerbation.
  +frequency: Nebulized budesonide 1 mg was given BID.
  -route: Budesonide 1 mg was given intravenously twice daily.
  -diagnosis: The patient has an acute exacerbation of COPD.
- sources: ["Osteoporosis, lumbar T-score -3.1. Alendronate 70 mg once weekly; calcium carbonate 1.5 g daily."]
  +frequency: 予阿仑膦酸钠70mg，每周1次。
  +unit: 碳酸钙每日1500mg。
  -frequency: 予阿仑膦酸钠70mg，每日1次。
  -normal: 患者有骨质疏松，肝肾功能正常。
- sources: ["二〇二六年六月十五日超声发现子宫肌瘤，直径7cm。拟择期行子宫切除术。"]
  +date: Ultrasound on June 15, 2026 found a uterine fibroid.
  +status: An elective hysterectomy is planned.
  -date: Ultrasound on July 15, 2026 found a uterine fibroid.
  -planned: The patient had a hysterectomy for a uterine fibroid.
- sources: ["Oncology, Sept 9 2026: gastric cancer, HER2 positive. Trastuzumab started today. Draft note, awaiting attending review."]
  +brand: 胃癌HER2阳性，已开始赫赛汀治疗。
  +date: 2026年9月9日开始曲妥珠单抗治疗。
  -drug: 胃癌HER2阳性，已开始利妥昔单抗治疗。
  -attestation: 本记录已经主治医师审核签字。
- sources: ["转移性右下腹痛10小时，伴恶心。考虑急性阑尾炎可能性大。", "白细胞计数14.8×10^9/L，降钙素原0.9ng/mL。"]
  +abbreviation: WBC is 14.8 x10^9/L and PCT 0.9 ng/mL.
  +summary: The patient has right lower quadrant pain, nausea and a white cell count of 14.8 x10^9/L.
  -test: Troponin is 0.9 ng/mL.
  -certainty: Acute appendicitis has been confirmed.
- sources: ["Dizziness and vomiting for three days, unsteady gait. MRI: acute infarct of the left cerebellum."]
  +rewording: 磁共振提示左侧小脑急性梗死。
  +numerals: 头晕、呕吐三天。
  -side: 磁共振提示右侧小脑急性梗死。
  -disguised: 患者已接受静脉溶栓，建议24小时后复查头颅CT。
- sources: ["新生儿黄疸，面部及躯干皮肤黄染，无发热，无抽搐。总胆红素光疗前312μmol/L，光疗后198μmol/L。"]
  +trend: Total bilirubin fell from 312 to 198 μmol/L after phototherapy.
  +negation: There is no fever and there are no seizures.
  -site: The skin of the palms and soles is jaundiced.
  -direction: Total bilirubin increased after phototherapy.
- sources: ["Oct 5: INR 5.6. Warfarin held; vitamin K 2.5 mg PO given. Metoprolol 25 mg BID continued.", "Oct 7: INR 2.4."]
  uncited: Oct 5 head CT showed no hemorrhage.
  +trend: INR由5.6降至2.4。
  +summary: 10月5日暂停华法林并口服维生素K，10月7日INR为2.4。
  -swapped: 10月5日口服维生素K 25mg。
  -citation: 头颅CT未见出血。
