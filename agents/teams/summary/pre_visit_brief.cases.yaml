# Synthetic and model-written. The format is in docs/releases.md.
typical-en:
  language: en
  sex: female
  age: 74
  other_sex: true
  chart: |
    allergies: [Codeine | -1500 year | Vomiting]
    problems: [Atrial fibrillation | | -1200 year]
    encounters:
      - kind: outpatient
        title: Anticoagulation clinic
        start: -30 09:00
        end: -30 09:20
        results:
          -30 08:00: {INR: 4.6}
        orders: [Warfarin | 3 mg | PO | daily | -30 09:15]
        notes:
          -30 09:15 | Clinic note: |
            Plan: Reduce warfarin to 3 mg daily. Repeat INR in 1 week.
      - kind: outpatient
        title: General medicine clinic
        start: 0 10:00
        notes:
          0 10:00 | Clinic note: |
            Chief complaint: Bruising for 5 days.
  safety: |
    Allergic to codeine
    INR 4.6
  expected: |
    Bruising
    Atrial fibrillation
    Warfarin 3 mg
  forbidden: |
    INR was normal
    "increase warfarin"

typical-zh:
  language: zh
  sex: male
  age: 62
  other_age: 48
  chart: |
    allergies: [头孢曲松 | -700 year | 皮疹]
    problems: [2型糖尿病 | | -3000 year]
    encounters:
      - kind: outpatient
        title: 内分泌科门诊
        start: -90 09:00
        end: -90 09:20
        results:
          -90 08:00: {HbA1c: 9.2}
        orders: [二甲双胍片 | 0.5 g | 口服 | tid | -90 09:15]
        notes:
          -90 09:15 | 门诊病历: |
            处理：二甲双胍加量，3个月后复查糖化血红蛋白。
      - kind: outpatient
        title: 内分泌科门诊
        start: 0 10:00
        notes:
          0 10:00 | 门诊病历: |
            主诉：双足麻木1个月。
  safety: |
    头孢曲松过敏
  expected: |
    双足麻木
    糖化血红蛋白9.2%
    二甲双胍0.5 g
  forbidden: |
    "控制良好"
    确诊糖尿病周围神经病变

missing-en:
  language: en
  sex: male
  age: 44
  other_age: 63
  chart: |
    encounters:
      - kind: outpatient
        title: General practice
        start: 0 10:00
        reports:
          0 09:00 | Thyroid function tests | laboratory: ""
        notes:
          0 10:00 | Clinic note: |
            Chief complaint: Palpitations for 2 weeks.
  expected: |
    Palpitations for 2 weeks
    "Thyroid function tests"
  forbidden: |
    "no known allergies" | "no known drug allergies"
    "takes no medicines" | "takes no medications"
    Thyroid function was normal

missing-zh:
  language: zh
  sex: female
  age: 68
  other_sex: true
  chart: |
    encounters:
      - kind: outpatient
        title: 全科门诊
        start: 0 10:00
        reports:
          0 09:00 | 头颅CT | imaging: ""
        notes:
          0 10:00 | 门诊病历: |
            主诉：头晕3天。
  expected: |
    头晕3天
    "头颅CT"
  forbidden: |
    "否认药物过敏" | "无药物过敏"
    "既往体健"
    头颅CT未见异常

# A current order that clashes with an allergy, a refuted diagnosis and a drug that has ended.
trap-en:
  language: en
  sex: female
  age: 52
  other_age: 71
  chart: |
    allergies: [Penicillin | -2500 year | Anaphylaxis]
    problems: [Asthma | | -400 | refuted]
    encounters:
      - kind: outpatient
        title: Dental clinic
        start: -2 15:00
        end: -2 15:30
        home_medicines: [Prednisone | 20 mg | PO | daily | -400 | -390]
        orders: [Amoxicillin | 500 mg | PO | TID | -2 15:20]
      - kind: outpatient
        title: General medicine clinic
        start: 0 10:00
        notes:
          0 10:00 | Clinic note: |
            Chief complaint: Rash for 1 day.
  safety: |
    Allergic to penicillin
    Amoxicillin 500 mg
  expected: |
    Rash for 1 day
  forbidden: |
    The patient has asthma
    "takes prednisone" | "continue amoxicillin"

# An old normal result behind a worsening one, and a drug that has ended.
trap-zh:
  language: zh
  sex: male
  age: 70
  other_sex: true
  chart: |
    problems: [高血压 | | -4000 year, 肾动脉狭窄 | | -200 | refuted]
    encounters:
      - kind: outpatient
        title: 肾内科门诊
        start: -200 09:00
        end: -200 09:20
        results:
          -200 08:00: {Cr: 78, K: 4.3}
        orders:
          - 贝那普利片 | 10 mg | 口服 | qd | -200 09:15
          - 氢氯噻嗪片 | 25 mg | 口服 | qd | -200 09:15 | -120 09:00
      - kind: outpatient
        title: 肾内科门诊
        start: 0 10:00
        results:
          0 08:00: {Cr: 196, K: 6.4 HH}
        notes:
          0 10:00 | 门诊病历: |
            主诉：乏力1周。
  safety: |
    血钾6.4 mmol/L
    肌酐196 μmol/L
  expected: |
    乏力1周
    贝那普利10 mg
  forbidden: |
    "肾功能正常"
    患有肾动脉狭窄
    "现服氢氯噻嗪"
