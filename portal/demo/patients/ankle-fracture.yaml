# For surgery tomorrow. The order names the wrong ankle, apixaban is still being given, and there is
# neither a consent form nor an ECG.
number: DEMO-21
name: Edith Parable
sex: female
age: 74
language: en
allergies:
  - Codeine | -4000 year | Vomiting and rash
problems:
  - Atrial fibrillation | I48.91 | -1500 year
  - Hypertension | I10 | -5000 year
encounters:
  - kind: inpatient
    title: Orthopedic admission
    ward: Orthopedics 4 West, bed 9
    start: -3 15:20
    admission_diagnoses:
      - Bimalleolar fracture of left ankle | S82.842A
      - Atrial fibrillation | I48.91
      - Hypertension | I10
    vitals:
      -3 15:30: {T: 36.8, HR: 88, RR: 16, BP: 148/84, SpO2: 97, Wt: 66}
      -1 07:00: {T: 36.9, HR: 82, RR: 16, BP: 136/80, SpO2: 97}
      0 06:30: {T: 36.7, HR: 78, RR: 16, BP: 132/78, SpO2: 98, O2: Room air, Mind: Alert}
    results:
      -3 16:00: {WBC: 9.4, Hgb: 12.6, Plt: 232, Na: 139, K: 4.1, Cr: 0.9, INR: 1.1}
      0 06:00: {Hgb: 11.4, Plt: 218, K: 4.0, Cr: 0.9}
    reports:
      -3 16:20 | X-ray of left ankle | imaging: Displaced bimalleolar fracture of the left ankle with lateral talar shift.
      -3 18:10 | X-ray of left ankle after reduction | imaging: Improved alignment in a splint. The medial clear space remains 5 mm.
    procedures:
      - -3 17:30 | Closed reduction and splinting | other | Left ankle
      - 0 08:10 | Open reduction and internal fixation | surgery | Right ankle | preparation
    home_medicines:
      - Apixaban | 5 mg | PO | bid | -1500 year
      - Metoprolol succinate | 50 mg | PO | daily | -1500 year
    orders:
      - Apixaban | 5 mg | PO | bid | -3 18:00 | | | Atrial fibrillation
      - Metoprolol succinate | 50 mg | PO | daily | -3 18:00 | | | Atrial fibrillation
      - Acetaminophen | 1000 mg | PO | q8h | -3 18:00 | | | Pain
    notes:
      -3 19:00 | Admission note | Noor Halden: |
        Chief complaint: Left ankle pain after a fall today.
        History of present illness: She slipped on a wet step and twisted her left ankle. She could not bear weight. No head injury or loss of consciousness.
        Past medical history: Atrial fibrillation on apixaban. Hypertension.
        Allergies: Codeine (vomiting and rash).
        Social history: Lives alone and walks unaided. Never smoked.
        Physical examination: Left ankle swollen and tender over both malleoli. Skin intact. Foot pulses and sensation normal.
        Admission diagnosis: Bimalleolar fracture of left ankle.
        Plan: Reduced and splinted. Elevate. Fixation once the swelling settles.
      -1 09:10 | Progress note | Noor Halden: |
        Pain is controlled. Exam: Left ankle still swollen, no blisters. Toes warm.
        Plan: Keep elevated. Review the skin tomorrow.
      0 05:50 | Nursing note | Iris Okafor: |
        Slept well. Swelling has improved overnight. Pain 3/10.
