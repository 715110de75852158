# For the chest pain risk: a first troponin under the limit, a second that has risen, and a note
# that still plans to send him home. Notes only.
number: DEMO-31
name: Walter Specimen
sex: male
age: 58
language: en
encounters:
  - kind: emergency
    title: Emergency department
    start: 0 04:50
    orders:
      - Aspirin | 325 mg | PO | once | 0 05:05
    vitals:
      0 04:55: {T: 36.7, HR: 84, RR: 16, BP: 146/88, SpO2: 97, O2: Room air, Mind: Alert, Wt: 91}
    results:
      0 05:10: {TnT: <0.01, K: 4.2, Cr: 1.0, Hgb: 14.8}
      0 08:10: {TnT: 0.06}
    reports:
      0 04:58 | ECG | other: Sinus rhythm. T wave flattening in V5 and V6. No ST elevation.
      0 05:40 | Chest X-ray | imaging: Clear lungs and a normal mediastinum. No pneumothorax.
    notes:
      0 06:15 | Emergency note | Alice Marlowe: |
        Chief complaint: Chest pain.
        History of present illness: Woke at 03:30 with central chest pressure that lasted 40 minutes, with sweating. Now free of pain.
        Past medical history: Hypertension and hyperlipidemia. No diabetes.
        Social history: Smokes 15 cigarettes a day.
        Family history: Father had a myocardial infarction at 52.
        Allergies: No known drug allergies.
        Examination: Chest clear. No murmur. No leg edema.
        Plan: Repeat troponin at 3 hours. Home after that, with an outpatient stress test.
