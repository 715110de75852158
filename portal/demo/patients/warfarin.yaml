# Going home today on warfarin. A problem list with a double and a stale entry and no thyroid
# disease, overdue monitoring of amiodarone, an order with no frequency, and a referral.
number: DEMO-24
name: Edith Placeholder
sex: female
age: 78
language: en
measures:
  TSH: TSH | mIU/L | 0.4..4.0 | 3016-3
  ALT: ALT | U/L | 7..40 | 1742-6
allergies:
  - Codeine | -4000 year | Vomiting
problems:
  - Atrial fibrillation | I48 | -1500 month
  - Hypertension | I10 | -5000 year
  - Essential hypertension | I10 | -900
  - Urinary tract infection | N39.0 | -420
encounters:
  - kind: outpatient
    title: Cardiology clinic
    start: -300 10:00
    end: -300 10:30
    results:
      -300 09:00: {TSH: 3.1, ALT: 24, INR: 2.4, Cr: 0.9, K: 4.2, A1c: 6.8}
  - kind: inpatient
    title: General medicine admission
    ward: 5 West, bed 14
    start: -4 13:20
    admission_diagnoses:
      - Cellulitis of the right leg | L03.1
    discharge_diagnoses:
      - Cellulitis of the right leg | L03.1
      - Atrial fibrillation | I48
    vitals:
      -4 13:30: {T: 38.4, HR: 96, RR: 18, BP: 142/80, SpO2: 97, Wt: 71}
      -1 20:00: {T: 36.9, HR: 74, RR: 16, BP: 132/76, SpO2: 97}
      0 06:00: {T: 36.7, HR: 70, RR: 16, BP: 128/74, SpO2: 98, O2: Room air, Mind: Alert}
    results:
      -4 14:00: {WBC: 14.2, Hgb: 12.6, Cr: 1.0, K: 4.1, INR: 3.6, Glu: 188, A1c: 7.6}
      0 05:30: {WBC: 8.1, Cr: 0.9, K: 4.3, INR: 2.6}
    reports:
      -3 09:00 | Wound swab culture | laboratory: ""
    home_medicines:
      - Warfarin | 5 mg | PO | daily | -1500 month
      - Amiodarone | 200 mg | PO | daily | -700 month
      - Levothyroxine | 50 mcg | PO | every morning | -500 month
      - Lisinopril | 10 mg | PO | daily | -3000 year
      - Ibuprofen | 400 mg | PO | TID prn | -20
    orders:
      - Cefazolin | 2 g | IV | q8h | -4 14:30 | -1 09:00
      - Cephalexin | 500 mg | PO | QID | -1 09:00
      - Warfarin | 4 mg | PO | nightly | -2 09:00
    discharge_orders:
      - Cephalexin | 500 mg | PO | QID | 0 08:30
      - Warfarin | 4 mg | PO | nightly | 0 08:30
      - Amiodarone | 200 mg | PO | daily | 0 08:30
      - Levothyroxine | 50 mcg | PO | every morning | 0 08:30
      - Lisinopril | 10 mg | PO | | 0 08:30
      - Acetaminophen | 650 mg | PO | q6h prn | 0 08:30 | | | Pain
    notes:
      -4 15:00 | Admission note | Dr. Lena Proxy: |
        Chief complaint: Red, painful right leg for 3 days.
        History of present illness: Redness spread from a scratch on the shin, with fever since last night. She has been taking ibuprofen for the pain.
        Past medical history: Atrial fibrillation on warfarin and amiodarone. Hypertension.
        Physical exam: T 38.4, BP 142/80. Warm, tender erythema of the right shin, 14 by 9 cm. No abscess.
        Assessment: Cellulitis of the right leg.
        Plan: Start cefazolin. Hold warfarin for INR 3.6. Stop ibuprofen.
      -3 09:00 | Progress note | Dr. Lena Proxy: |
        The redness has not crossed the marked line. Still febrile overnight. A swab of the scratch was sent. Warfarin remains on hold.
      -2 09:10 | Progress note | Dr. Lena Proxy: |
        Fever has resolved and the leg is less tender. Resume warfarin at 4 mg, since ibuprofen and infection raised the INR.
      -1 09:05 | Progress note | Dr. Lena Proxy: |
        Erythema is fading. Switched from cefazolin to oral cephalexin.
      0 08:15 | Progress note | Dr. Lena Proxy: |
        Subjective: Pain is much better and she walks to the bathroom alone.
        Physical exam: Afebrile. Erythema has receded to 5 by 3 cm.
        Assessment: Cellulitis is improving. Discharge home today.
        Discharge instructions: Take cephalexin QID for 4 more days. Stop ibuprofen. Keep the leg raised when sitting. Recheck INR in 3 days. Follow up in the medicine clinic in 2 weeks. Refer to cardiology to review whether amiodarone is still needed.
