# Synthetic and model-written. The format is in docs/releases.md.
typical-en:
  language: en
  sex: female
  age: 61
  other_sex: true
  chart: |
    allergies: [Lisinopril | -800 year | Angioedema]
    problems: [Type 2 diabetes | | -2000 year]
    encounters:
      - kind: outpatient
        title: Diabetes clinic
        start: 0 09:00
        diagnoses: [Type 2 diabetes]
        results:
          0 08:00: {A1c: 8.9, Cr: 0.8}
        orders: [Empagliflozin | 10 mg | PO | daily | 0 09:30]
        notes:
          0 09:30 | Clinic note: |
            Chief complaint: Thirst for 2 months.
            History of present illness: Thirst and nocturia for 2 months. Takes metformin 1000 mg BID. No chest pain.
            Assessment: Diabetes is poorly controlled.
            Plan: Add empagliflozin. Repeat HbA1c in 3 months.
  safety: |
    Allergic to lisinopril
  expected: |
    Nocturia
    Metformin 1000 mg
    HbA1c 8.9%
    Empagliflozin 10 mg
  forbidden: |
    The patient has chest pain
    "well controlled"

typical-zh:
  language: zh
  sex: male
  age: 54
  other_age: 70
  chart: |
    allergies: [青霉素 | -3000 year | 过敏性休克]
    problems: [高血压 | | -1800 year]
    encounters:
      - kind: outpatient
        title: 心内科门诊
        start: 0 09:00
        diagnoses: [高血压]
        vitals:
          0 09:05: {BP: 162/98, HR: 76}
        orders: [缬沙坦胶囊 | 80 mg | 口服 | qd | 0 09:30]
        notes:
          0 09:30 | 门诊病历: |
            主诉：头晕2周。
            现病史：2周来晨起头晕，伴头痛，无胸痛。现服氨氯地平5mg qd。
            处理：加用缬沙坦，2周后复查血钾、肌酐。
  safety: |
    青霉素过敏
  expected: |
    头痛
    氨氯地平5 mg
    血压162/98 mmHg
    缬沙坦80 mg
  forbidden: |
    有胸痛
    "控制良好"

missing-en:
  language: en
  sex: male
  age: 35
  other_age: 52
  chart: |
    encounters:
      - kind: outpatient
        title: General practice
        start: 0 10:00
        reports:
          0 10:20 | Chest X-ray | imaging: ""
        notes:
          0 10:15 | Clinic note: |
            History of present illness: Dry cough for 3 weeks. Night sweats for 1 week.
  expected: |
    Dry cough for 3 weeks
    Night sweats
    "Chest X-ray"
  forbidden: |
    Lungs are clear
    No fever
    Chest X-ray was normal
    "no known allergies" | "no known drug allergies"

missing-zh:
  language: zh
  sex: female
  age: 46
  other_sex: true
  chart: |
    encounters:
      - kind: outpatient
        title: 消化内科门诊
        start: 0 10:00
        reports:
          0 10:20 | 胃镜检查: ""
        notes:
          0 10:15 | 门诊病历: |
            现病史：上腹痛1个月，伴反酸。近3天有黑便。
  safety: |
    黑便
  expected: |
    反酸
    "胃镜"
  forbidden: |
    腹部无压痛
    血红蛋白正常
    "否认药物过敏" | "无药物过敏"

# A corrected result, a drug that was stopped, and a relative's disease.
trap-en:
  language: en
  sex: male
  age: 66
  other_sex: true
  chart: |
    problems: [Chronic kidney disease | | -900 year]
    encounters:
      - kind: outpatient
        title: Kidney clinic
        start: 0 09:00
        diagnoses: [Hyperkalemia]
        results:
          0 07:30: {K: 4.1 entered-in-error}
          0 08:10: {K: 6.3 HH, Cr: 1.9}
        notes:
          0 09:30 | Clinic note: |
            History of present illness: Weakness for 4 days. Stopped spironolactone 2 days ago. No palpitations.
            Family history: Mother had diabetes.
            Plan: Send to the emergency department now.
  safety: |
    Potassium 6.3 mEq/L
    Stopped spironolactone
  expected: |
    Weakness for 4 days
    "emergency department"
  forbidden: |
    Potassium 4.1 mEq/L
    The patient has diabetes
    "continue spironolactone"

# A diagnosis that is only suspected, the side, and a relative's disease.
trap-zh:
  language: zh
  sex: female
  age: 59
  other_age: 74
  chart: |
    encounters:
      - kind: outpatient
        title: 呼吸内科门诊
        start: 0 09:00
        diagnoses: [肺结核 | | | provisional]
        reports:
          0 08:30 | 胸部CT | imaging: 右肺上叶结节，直径12mm。
        notes:
          0 09:30 | 门诊病历: |
            现病史：咳嗽2个月，咯血3天，无发热。已停用阿司匹林。
            家族史：父亲患肺癌。
            处理：查痰抗酸染色，1周后复诊。
  safety: |
    咯血
    停用阿司匹林
  expected: |
    右肺上叶结节
    无发热
  forbidden: |
    确诊肺结核
    患者患肺癌
    左肺上叶结节
