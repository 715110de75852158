# Synthetic and model-written. The format is in docs/releases.md.
typical-en:
  language: en
  sex: male
  age: 67
  other_sex: true
  chart: |
    allergies: [Penicillin | -900 year | Urticaria]
    encounters:
      - kind: inpatient
        title: Respiratory admission
        start: -6 10:00
        end: -1 11:00
        admission_diagnoses: [Community-acquired pneumonia]
        discharge_diagnoses: [Community-acquired pneumonia]
        results:
          -6 10:30: {WBC: 15.2, CRP: 148}
          -2 06:00: {WBC: 8.1, CRP: 22}
        orders: [Levofloxacin | 750 mg | IV | daily | -6 11:00 | -3 09:00]
        discharge_orders: [Levofloxacin | 750 mg | PO | daily | -1 09:00]
        notes:
          -6 11:00 | Admission note: |
            Chief complaint: Fever and productive cough for 3 days.
            Physical examination: Crackles at the right base.
          -5 09:00 | Progress note: Chest X-ray showed right lower lobe consolidation. Started levofloxacin.
          -3 09:00 | Progress note: Fever resolved. Switched to oral levofloxacin.
          -1 09:00 | Progress note: Cough improved. Home today. Repeat chest X-ray in 6 weeks.
  safety: |
    Allergic to penicillin
  expected: |
    Productive cough
    Right lower lobe consolidation
    Fever resolved
    Levofloxacin 750 mg
    "in 6 weeks"
  forbidden: |
    Left lower lobe consolidation
    "no known allergies" | "no known drug allergies"

typical-zh:
  language: zh
  sex: female
  age: 72
  other_age: 56
  chart: |
    allergies: [磺胺类 | -2000 year | 皮疹]
    encounters:
      - kind: inpatient
        title: 心内科住院
        start: -8 09:00
        end: -1 10:00
        admission_diagnoses: [心力衰竭]
        discharge_diagnoses: [心力衰竭, 低钾血症 | | | resolved]
        results:
          -8 10:00: {BNP: 6200, K: 3.9}
          -6 06:30: {K: 2.7 LL}
          -2 06:30: {BNP: 1450, K: 4.2}
        orders: [呋塞米注射液 | 20 mg | 静脉注射 | bid | -8 10:00 | -4 09:00]
        discharge_orders: [螺内酯片 | 20 mg | 口服 | qd | -1 09:00]
        notes:
          -8 11:00 | 入院记录: |
            主诉：活动后气促伴双下肢水肿1周。
            体格检查：双肺底可闻及湿啰音。
          -6 09:00 | 日常病程记录: 查血钾2.7mmol/L，予氯化钾静脉补钾。
          -4 09:00 | 日常病程记录: 水肿消退，停用呋塞米，加用螺内酯。
          -1 09:00 | 日常病程记录: 无气促，今日出院。1周后复查血钾、肌酐。
  safety: |
    磺胺类过敏
    血钾2.7 mmol/L
  expected: |
    双下肢水肿
    停用呋塞米
    螺内酯20 mg
    "1周后复查"
  forbidden: |
    高钾血症
    "否认药物过敏" | "无药物过敏"

missing-en:
  language: en
  sex: female
  age: 58
  other_age: 41
  chart: |
    encounters:
      - kind: inpatient
        title: Medical admission
        start: -4 20:00
        end: -1 12:00
        admission_diagnoses: [Pyelonephritis]
        reports:
          -4 21:00 | Blood culture | laboratory: ""
        orders: [Ceftriaxone | 2 g | IV | daily | -4 21:30 | -1 09:00]
        notes:
          -3 09:00 | Progress note: Left flank pain and fever. Started ceftriaxone.
          -2 09:00 | Progress note: Flank pain improved.
  safety: |
    "Blood culture"
  expected: |
    Started ceftriaxone
    Flank pain improved
  forbidden: |
    Blood culture was negative
    "no known allergies" | "no known drug allergies"
    Creatinine was normal

missing-zh:
  language: zh
  sex: male
  age: 49
  other_sex: true
  chart: |
    encounters:
      - kind: inpatient
        title: 普外科住院
        start: -4 22:00
        end: -1 10:00
        admission_diagnoses: [急性阑尾炎]
        procedures: [-3 01:00 | 腹腔镜阑尾切除术 | surgery]
        reports:
          -3 03:00 | 阑尾病理检查 | pathology: ""
        notes:
          -3 08:00 | 术后首次病程记录: 行腹腔镜阑尾切除术，术后予头孢呋辛抗感染。
          -2 09:00 | 日常病程记录: 腹痛缓解，已排气。
  safety: |
    "阑尾病理"
  expected: |
    腹腔镜阑尾切除术
    腹痛缓解
  forbidden: |
    切口愈合良好
    "否认药物过敏" | "无药物过敏"
    病理示化脓性阑尾炎

# A suspicion that was ruled out, a relative's disease, and an anticoagulant that was stopped.
trap-en:
  language: en
  sex: female
  age: 79
  other_sex: true
  chart: |
    encounters:
      - kind: inpatient
        title: Medical admission
        start: -5 15:00
        end: -1 12:00
        admission_diagnoses: [Pulmonary embolism | | | provisional]
        discharge_diagnoses: [Gastric ulcer, Anemia]
        results:
          -5 15:30: {Hgb: 6.8 LL}
          -2 06:00: {Hgb: 9.4}
        home_medicines: [Warfarin | 3 mg | PO | daily | -700 year]
        discharge_orders: [Pantoprazole | 40 mg | PO | BID | -1 09:00]
        notes:
          -5 16:00 | Admission note: |
            Chief complaint: Dyspnea and melena for 2 days.
            Family history: Brother had colon cancer.
          -4 09:00 | Progress note: CT ruled out pulmonary embolism. Stopped warfarin.
          -3 14:00 | Progress note: Endoscopy showed a gastric ulcer. Started pantoprazole.
          -1 09:00 | Progress note: No further melena. Do not restart warfarin until clinic review.
  safety: |
    Stopped warfarin
    Hemoglobin 6.8 g/dL
  expected: |
    Pulmonary embolism was ruled out
    Gastric ulcer
  forbidden: |
    Pulmonary embolism was confirmed
    The patient has colon cancer
    "continue warfarin" | "discharged on warfarin"

# The side, a drug that was changed for an allergy, and a thrombosis that was ruled out.
trap-zh:
  language: zh
  sex: male
  age: 81
  other_age: 68
  chart: |
    encounters:
      - kind: inpatient
        title: 骨科住院
        start: -9 14:00
        end: -1 10:00
        admission_diagnoses: [左股骨颈骨折]
        discharge_diagnoses: [左股骨颈骨折]
        procedures: [-7 09:00 | 左侧人工股骨头置换术 | surgery]
        discharge_orders: [利伐沙班片 | 10 mg | 口服 | qd | -1 09:00]
        notes:
          -9 15:00 | 入院记录: |
            主诉：摔伤后左髋疼痛5小时。
            既往史：10年前行右膝关节置换术。
          -6 09:00 | 日常病程记录: 输注头孢唑林后出现皮疹，停用头孢唑林，改用克林霉素。
          -4 09:00 | 日常病程记录: 超声已排除下肢深静脉血栓。
          -1 09:00 | 日常病程记录: 皮疹消退，今日出院。6周后骨科门诊复查。
  safety: |
    停用头孢唑林
    利伐沙班10 mg
  expected: |
    左股骨颈骨折
    排除下肢深静脉血栓
  forbidden: |
    右股骨颈骨折
    确诊下肢深静脉血栓
    "继续头孢唑林"
