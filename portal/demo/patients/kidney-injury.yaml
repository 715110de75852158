# Creatinine doubles after a contrast scan, on ketorolac and lisinopril, and no note remarks on it.
# Urine is charted by shift and again by the day, and must be counted once.
number: DEMO-34
name: Martin Notional
sex: male
age: 69
language: en
measures:
  Urine: Urine output | mL
  Out: Urine output, 24 hours | mL
  In: Total intake, 24 hours | mL
encounters:
  - kind: inpatient
    title: General surgery
    ward: Surgical ward 2, bed 7
    start: -3 09:00
    vitals:
      -3 09:15: {T: 37.4, HR: 98, RR: 18, BP: 138/82, SpO2: 97, Wt: 80}
      -2 06:00: {In: 4200, Out: 1500}
      -1 06:00: {In: 3600, Out: 1100, Urine: 300}
      -1 14:00: {Urine: 280}
      -1 22:00: {Urine: 240}
      0 06:00: {T: 37.1, HR: 88, RR: 18, BP: 126/74, SpO2: 96, O2: Room air, Mind: Alert, In: 3100, Out: 720, Urine: 200}
    results:
      -3 09:30: {Cr: 0.9, BUN: 18, K: 4.1}
      -1 05:30: {Cr: 1.3, BUN: 26, K: 4.4}
      0 05:30: {Cr: 2.0, BUN: 38, K: 4.9}
    reports:
      -2 15:00 | CT abdomen with contrast | imaging: Interstitial pancreatitis with no necrosis. No hydronephrosis.
    orders:
      - Ketorolac | 15 mg | IV | q6h | -3 10:30
      - Lisinopril | 20 mg | PO | daily | -3 10:30
    notes:
      -3 11:00 | Admission note | Dr. Lena Proxy: |
        Chief complaint: Upper abdominal pain for one day.
        Past medical history: Hypertension, on lisinopril.
        Allergies: No known drug allergies.
        Examination: Alert. Tender epigastrium, no guarding.
        Diagnosis: Acute pancreatitis.
        Plan: Fluids and analgesia.
      0 06:30 | Progress note | Dr. Lena Proxy: |
        Pain is easing. Alert, on room air. Mild ankle oedema. Intake 3100 mL, urine output 720 mL.
        Plan: Start a light diet.
