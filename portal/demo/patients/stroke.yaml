# Notes, orders and results only. Going home today on two antiplatelets, one with a stop date.
number: DEMO-09
name: Thomas Fable
sex: male
age: 66
language: en
measures:
  NIHSS: NIH stroke scale
encounters:
  - kind: inpatient
    title: Stroke unit admission
    ward: International ward, bed 9
    start: -4 09:25
    vitals:
      -4 09:28: {T: 36.8, HR: 78, RR: 16, BP: 184/102, SpO2: 98, Wt: 91, NIHSS: 3}
      -3 08:00: {HR: 72, BP: 172/94, NIHSS: 3}
      -2 08:00: {T: 36.6, HR: 70, BP: 164/90, NIHSS: 2}
      0 07:00: {T: 36.7, HR: 68, RR: 14, BP: 146/84, SpO2: 98, O2: Room air, Mind: Alert, NIHSS: 1}
    results:
      -4 09:40: {Glu: 168, Na: 140, K: 5.9 entered-in-error, Cr: 1.1, BUN: 17, WBC: 7.4, Hgb: 15.1, Plt: 238, INR: 1.0, TnT: <0.01}
      -4 11:15: {K: 4.2}
      -3 06:00: {LDL: 148, A1c: 7.3, Glu: 142}
      -1 06:00: {Na: 139, K: 4.4, Cr: 1.1, Glu: 131 missing}
    reports:
      -4 09:45 | CT head and CTA head and neck | imaging: No hemorrhage or large vessel occlusion. Less than 50% stenosis of both proximal internal carotid arteries. Incidental 1.8 cm right thyroid nodule; nonurgent ultrasound is recommended.
      -4 16:20 | MRI brain without contrast | imaging: Acute 11 mm infarct in the posterior limb of the left internal capsule. Moderate chronic small vessel disease. No microbleeds.
      -2 11:00 | Transthoracic echocardiogram | imaging: LVEF 60%. Mild concentric LVH. No thrombus or shunt.
      0 08:45 | 14-day ambulatory ECG monitor: ""
    orders:
      - Aspirin | 325 mg | PO | once | -4 10:30
      - Clopidogrel | 300 mg | PO | once | -4 10:30
      - Aspirin EC | 81 mg | PO | daily | -3 09:00
      - Plavix | 75 mg | PO | daily | -3 09:00
      - Atorvastatin | 80 mg | PO | nightly | -4 21:00
      - Labetalol | 10 mg | IV | q4h prn | -4 10:30 | -2 09:00
      - Losartan | 50 mg | PO | daily | -2 09:00
      - Enoxaparin | 40 mg | SC | daily | -3 09:00 | -1 09:00 | | Walking
      - Nicotine patch | 14 mg | transdermal | daily | | | missing
    discharge_orders:
      - Aspirin EC | 81 mg | PO | daily | 0 09:05
      - Clopidogrel | 75 mg | PO | daily | 0 09:05 | | | Through day 21, then stop
      - Atorvastatin | 80 mg | PO | nightly | 0 09:05
      - Losartan | 50 mg | PO | daily | 0 09:05
      - Metformin ER | 500 mg | PO | daily | 0 09:05
      - Nicotine patch | 14 mg | transdermal | daily | 0 09:05
    notes:
      -4 10:05 | Neurology consult | Dr. Priya Model | 11488-4: |
        STROKE ALERT. Last known well 22:30 on {-5 us}. Woke at 07:00 with a clumsy right hand and slurred speech.
        NIHSS 3 (right facial droop 1, right arm drift 1, dysarthria 1). CT without hemorrhage, CTA without LVO.
        Not a candidate for thrombolysis: last well 11 hours ago and deficits are non-disabling. No target for thrombectomy.
        Recs: load aspirin and clopidogrel after swallow screen, MRI, admit to stroke unit, permissive hypertension to 220/120.
      -4 12:30 | Admission note | Dr. Sam Standin: |
        Chief Complaint
        Right hand weakness and slurred speech on waking.

        History of Present Illness
        Mr. Fable is a 66-year-old right-handed engineer with hypertension who woke today unable to button his shirt. His wife noticed slurred speech and a drooping right mouth. No headache, visual loss, vertigo, palpitations or seizure. He ran out of losartan four months ago and takes no other medication.

        Past Medical History
        Hypertension since {-4400 year}. Told he had "borderline sugar". No known atrial fibrillation, prior stroke or bleeding.

        Allergies
        NKDA

        Family History
        Father had atrial fibrillation and died of an MI at 71. Sister has epilepsy.

        Social History
        Smokes half a pack a day, 25 pack-years. Two beers on weekends.

        Physical Exam
        BP 184/102, HR 78 regular, afebrile. Alert, language intact, mild dysarthria. Right lower facial weakness. Right arm 4/5 with pronator drift, other limbs 5/5. Sensation and visual fields intact. No carotid bruit.

        Assessment and Plan
        1. Acute ischemic stroke, probably a left lacunar infarct. Dual antiplatelets, high-intensity statin, telemetry, echo, lipids and A1c. Passed bedside swallow screen.
        2. Hypertension, untreated. Permissive for 48 hours.
        3. First potassium was hemolyzed and withdrawn by the lab; repeat 4.2.
      -3 09:30 | Progress note | Dr. Sam Standin | 11506-3: |
        Overnight: no new deficits. Telemetry alarmed for possible atrial fibrillation at 03:00; strips sent to cardiology.
        Exam: mild dysarthria, right facial droop, right arm 4/5. NIHSS 3.
        MRI confirms an acute left internal capsule infarct. LDL 148, A1c 7.3%.
        Plan: continue aspirin, Plavix and atorvastatin. New type 2 diabetes, educator to see. PT/OT/SLP.
      -2 14:10 | Attending round note | Dr. Priya Model: |
        Speech is clearer and grip is stronger. NIHSS 2. Cardiology reviewed the strips: sinus rhythm with PACs and artifact, no evidence of atrial fibrillation. Echo shows no cardiac source. Mechanism is small vessel disease, so there is no indication for anticoagulation. Losartan restarted today. Will arrange an outpatient monitor given the frequent PACs.
      -1 11:00 | Therapy note | J. Mockford, OT: |
        Independent with transfers, stairs and walking 150 m without a device. Reduced fine motor control of the right hand. Regular diet. Safe for home with his wife; recommend outpatient OT twice weekly.
      0 08:50 | Progress note | Dr. Sam Standin | 11506-3: |
        Feels nearly back to normal. Speech is clear. Slight right facial asymmetry and slow right finger taps, no drift. NIHSS 1, mRS 1. BP 146/84.
        Discharge diagnoses: Acute lacunar infarct of the left internal capsule; hypertension; type 2 diabetes, newly diagnosed; hyperlipidemia; tobacco use.
        Plan: Home today. Aspirin plus clopidogrel for 21 days from admission, then aspirin alone. Start metformin. Goal BP <130/80 and LDL <70. Stop smoking. No driving until reviewed. Follow up with primary care in 1 week with a BMP, and stroke clinic in 4 weeks for the monitor result. Call an ambulance for any new weakness, facial droop or speech change.
