# Going home today. Fluconazole is added to warfarin, metformin is too strong for her kidneys, and
# levothyroxine has dropped off the list with no word of why.
number: DEMO-25
name: Beatrice Sample
sex: female
age: 81
language: en
allergies:
  - No known allergy | -4 11:20 | | 716186003
problems:
  - Atrial fibrillation | I48 | -2000 month
  - Type 2 diabetes | E11.9 | -4000 year
  - Hypothyroidism | E03.9 | -6000 year
  - Chronic kidney disease | N18 | -900 month
encounters:
  - kind: inpatient
    title: General medicine admission
    ward: International ward, bed 3
    start: -4 11:00
    admission_diagnoses:
      - Esophageal candidiasis | B37.8
    vitals:
      -4 11:10: {T: 36.8, HR: 82, BP: 132/74, SpO2: 97, Wt: 54}
      0 06:00: {T: 36.6, HR: 76, RR: 16, BP: 128/72, SpO2: 98, O2: Room air, Mind: Alert}
    results:
      -4 11:40: {Cr: 1.9, K: 4.6, Hgb: 12.1, INR: 2.3}
      -1 06:00: {Cr: 1.8, K: 4.4, INR: 2.9}
    home_medicines:
      - Warfarin | 4 mg | PO | daily
      - Metformin | 1000 mg | PO | BID
      - Levothyroxine | 75 mcg | PO | daily
      - Lisinopril | 10 mg | PO | daily
      - Atorvastatin | 20 mg | PO | daily
    orders:
      - Warfarin | 4 mg | PO | daily | -4 13:00
      - Fluconazole | 200 mg | PO | daily | -3 15:00
    discharge_orders:
      - Warfarin | 4 mg | PO | daily | 0 08:30
      - Fluconazole | 200 mg | PO | daily | 0 08:30 | | | Esophageal candidiasis, 11 more days
      - Glucophage | 1000 mg | PO | BID | 0 08:30
      - Atorvastatin | 40 mg | PO | daily | 0 08:30
    notes:
      -3 15:10 | Progress note | Dr. Nora Example | 11506-3: |
        S: Swallowing is still painful, and she is dizzy on standing.
        A/P: Endoscopy shows esophageal candidiasis. Start fluconazole. Stop lisinopril because of postural dizziness.
