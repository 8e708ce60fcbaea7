# Wording that belongs to no one disease.

banner: " \nName:  ___                     Unit No:   ___\n \nAdmission Date:  ___              Discharge Date:   ___\n \nDate of Birth:  ___             Sex:   {sex}\n \nService: {service}\n \nAllergies: \n{allergies}\n \nAttending: ___."
banner_without_service: " \nName:  ___                     Unit No:   ___\n \nAdmission Date:  ___              Discharge Date:   ___\n \nDate of Birth:  ___             Sex:   {sex}\n \n___: {service}\n \nAllergies: \n{allergies}\n \n___: ___."
allergies: "{No Known Allergies / Adverse Drug Reactions|No Known Allergies / Adverse Drug Reactions|Patient recorded as having No Known Allergies to Drugs|Codeine|Sulfa (Sulfonamide Antibiotics)|Latex|shellfish derived / adhesive tape|Demerol / ___|bee venom (honey bee)}"
chief_complaint: "{{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{name}}"
triage_complaint: "{{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}|{complaint}, Transfer|Transfer, {name}}"
pain_score: "{{3-10}|{3-10}|{3-10}|{3-10}|a lot}"
no_pain: "{0|0|0|0|unable|}"
minor_visit: "{Suture removal|Med refill|Finger laceration}"
no_procedure: "{None|None|none|None this admission.|N/A}"

one_liner: "{{Mr} ___ is a {age} year old {man}|{age} y/o {man}|Patient is a {age} year-old {man}|{Mr} ___ is a {age} {man}} {history}"
history_of: "{with a history of|with PMH of|w/ PMHx notable for|with h/o|with a past medical history significant for} {known}"
no_history: "{with no significant past medical history|with no known medical problems}"
presents: "who {presents with|presented with|is here with|comes in with} {complaint}."
ed_vitals: "{In the ED, initial vitals were|On arrival to the ED, VS|Initial vital signs in the ED}: {T {temp} HR {hr} BP {sbp}/{dbp} RR {rr} SpO2|{temp} {hr} {sbp}/{dbp} {rr}} {spo2}% {oxygen}."
ed_labs: "{Labs were notable for|Labs showed|Initial labs}:\n{labs}"
ed_imaging: "{Study} {showed|was read as|demonstrated}: {said}"
ed_given: "{{He} was given|The patient received|In the ED {he} received} {given}."
ed_conclusion: >-
  {{He} was admitted for further management of {name}.|The ED team was concerned for {name}.|{He}
  was admitted for further evaluation.|Decision was made to admit.|{He} was admitted for further
  work-up and treatment.} {On arrival to the floor,|On the floor,|When seen after transfer,} the
  history above was confirmed{ with family by phone| against the outside records|}, and {the plan
  of care was reviewed|code status and health care proxy were reviewed}. {Home medications were
  verified with the pharmacy.|There have been no other recent changes to {his} routine.|The last
  visit with {his} PCP was in ___.}
baseline: >-
  {At baseline {he} is independent in all activities of daily living|Ordinarily {he} manages {his}
  own household and errands|{He} normally looks after {his} own affairs}, and {receives most of
  {his} care at ___|is followed by Dr. ___ in primary care}. {The history was taken from the
  patient and supplemented by chart review.|Records from ___ were requested and reviewed.|}
baseline_frail: >-
  At baseline {he} {has help with shopping and housework|needs help with bathing and with
  transport}, and {a relative fills {his} pill box each week|{his} pharmacy prepares blister
  packs}. {Some of the history was obtained from {his} family and from chart review.|Records from
  ___ were requested and reviewed.|}
review_of_systems: >-
  {(+) Per HPI. (-) Denies|Positive as above. Otherwise denies|Except as noted in the HPI, negative
  for} {tinnitus, nosebleeds or hoarseness|nosebleeds, sneezing fits or loss of smell}, {nail
  changes or changing moles|eye discharge or double vision}, and {hives|breast or nipple
  discharge|jaw claudication}. {A 10-point review of systems was otherwise negative.|All other
  systems were reviewed and are negative.}
surgical_history: "{||\n\n{PSH|Past Surgical History|PAST SURGICAL HISTORY}:\n{Tonsillectomy as a child|Wisdom tooth extraction|Carpal tunnel release|Rotator cuff repair ___|Excision of a lipoma}{\nNo problems with anesthesia.|}}"
no_past_history: "{None|Denies|No significant past medical history.}"
family_history: >-
  {Non-contributory.|Reviewed and not pertinent to this admission.|Mother {with|had|died of}
  {breast cancer|a stroke|diabetes|Alzheimer's disease|CHF}. Father {with|had|died of} {an MI at
  ___|lung cancer|colon cancer|emphysema|kidney disease}.|No family history of early MI, arrhythmia
  or sudden cardiac death.|{Sister|Brother} with {HTN|asthma|lupus|T2DM|depression}. Parents {lived
  into their ___|are healthy}.|___}

admission_exam_header: "{ADMISSION PHYSICAL EXAM:|ADMISSION EXAM\n==============|On admission:|Admission PE:|EXAM ON ADMISSION:||}"
discharge_exam_header: "{DISCHARGE PHYSICAL EXAM:|DISCHARGE EXAM\n==============|On discharge:|Discharge PE:|Exam upon discharge:|At discharge:|Physical exam on day of discharge|DISCHARGE:|___ PHYSICAL EXAM:|Discharge Exam:}"
vitals: "{VS|Vitals|VITALS}: {T {temp}, HR {hr}, BP {sbp}/{dbp}, RR {rr}, O2 sat|{temp} {hr} {sbp}/{dbp} {rr}} {spo2}% {oxygen}"
discharge_vitals: "{VS|Vitals}: T {97.5-98.8}, HR {hr}, BP {sbp}/{dbp}, RR {14-18}, {spo2}% RA"
death_exam: "Unresponsive. Pupils fixed and dilated. No heart or breath sounds for {one minute|two minutes}. Time of death ___."

lab_time: "___ 0{1-9}:{10-59}{AM|AM|PM}"
urine_lab: "___ 0{1-9}:{10-59}PM URINE Color-{Yellow|Straw} {urinalysis}"
admission_labs_header: "{ADMISSION LABS:|Admission Labs:|LABS ON ADMISSION|On admission:}"
interval_labs_header: "{INTERVAL LABS:|PERTINENT LABS:|Other labs:}"
discharge_labs_header: "{DISCHARGE LABS:|Discharge Labs:|LABS ON DISCHARGE|___ LABS:}"
micro_header: "{MICROBIOLOGY:|Microbiology:|MICRO}"
imaging_header: "{IMAGING:|Imaging:|IMAGING/STUDIES|RADIOLOGY:}"
studies_header: "{OTHER STUDIES:|Studies:|REPORTS}"
quoted_report: "{{Study} ___\nFINDINGS: {seen}\nIMPRESSION: \n|___ {Study}:\n{seen}\n\nIMPRESSION: |{Study} (___):\n{seen}\nImpression: |{Study} ___: }{said}"
routine_ecg: "ECG ___: {Ecg_rhythm} at {hr}, normal axis, QTc {402-458}, {no acute ST or T wave changes|unchanged from prior}."

summary: "who presented with {complaint}{ and was found to have {name}|, found to have {name}|, admitted for {name}|}."
acute_header: "{ACUTE ISSUES:|ACTIVE ISSUES:\n==============|Acute/active problems:||}"
chronic_header: "{CHRONIC ISSUES:|CHRONIC/STABLE ISSUES:\n======================|Chronic problems:|}"
differential: "{The differential on admission included {considered}.|Other possibilities considered at first were {considered}.|Initial DDx also included {considered}.|}"
continued: "{Continued home {drugs}.|Home {drugs} continued without change.|{He} was maintained on {his} outpatient regimen of {drugs}.|Continued {drugs} at the home dose throughout the admission.|We continued {drugs} while in house, with no change in dose.}"
routine_care: >-
  {Pharmacy reconciled {his} medications on admission and again before discharge.|Medication
  changes were reviewed with the patient and a written list was provided.} {{He} was seen by
  physical therapy, and case management arranged the discharge.|Nursing and case management
  assessed {his} needs after discharge.} {The plan was discussed with {him} and {his} family, and
  all questions were answered.|A copy of this summary was sent to {his} primary care physician.}
prescribed: "{drug}{ \nRX *{generic} as directed Disp #*{10|14|30|60} Refills:*0| \nRX *{generic} as directed Disp #*{10|14|30|60} Refills:*0|}"
held: "{Home {drugs} held during this admission.|We held {drugs} in the setting of the acute illness.}"
death: >-
  Despite this {he} {deteriorated, with rising oxygen and pressor needs|became progressively less
  responsive}. After a family meeting, {his} care was {transitioned to comfort measures
  only|refocused on comfort}, and {he} {died|expired|passed away} on ___ {with family at the
  bedside|at ___}. Autopsy was declined.
transitional: "{TRANSITIONAL ISSUES:|Transitional Issues:|TRANSITIONAL ISSUES\n===================}\n{issues}\n{Please repeat CBC and chemistry panel at the first follow-up visit.\n|}\n# CODE: {Full|Full (confirmed)|Full, presumed}\n# CONTACT: ___ ({daughter|son|spouse|sister|friend}) ___{\n\nGreater than 30 minutes were spent on discharge planning and coordination of care.|}"
new_drugs: "{New medications|Started this admission}: {drugs}."
drugs_to_resume: "Please decide at follow-up whether to resume {drugs}."
medication_list: "{The Preadmission Medication list is accurate and complete.\n|The Preadmission Medication list is accurate and complete.\n|The Preadmission Medication list may be inaccurate and requires further investigation.\n|}{drugs}"
held_drug: "HELD- {drug}  This medication was held. Do not restart until you see your doctor."
diagnosis_list: "{PRIMARY DIAGNOSIS:\n{primary}\n\nSECONDARY DIAGNOSES:\n{others}|Primary:\n{primary}\n\nSecondary:\n{others}|Primary diagnosis: {primary}\nSecondary diagnoses:\n{others}|{primary}\n{others}|{primary}}"
condition: "Mental Status: {mentation}.\nLevel of Consciousness: Alert and interactive.\nActivity Status: Ambulatory - Independent."
condition_frail: "Mental Status: {mentation}.\nLevel of Consciousness: Alert and interactive.\nActivity Status: {Ambulatory - requires assistance or aid (walker or cane)|Out of Bed with assistance to chair or wheelchair}."
condition_dead: "{Expired|Deceased}"
condolence: "{N/A|Patient expired.|___}"
also_treated: " We also kept an eye on your {known}."
instructions: |-
  Dear {Mr} ___,

  {It was a pleasure taking care of you at ___.|Thank you for letting us take part in your care.|It was a privilege to care for you during your stay.}

  {WHY WAS I IN THE HOSPITAL?|Why you were here:|WHAT BROUGHT YOU IN?}
  - You {were admitted|came to the hospital|were cared for here} because of {lay}.{also}

  {WHAT SHOULD I DO WHEN I LEAVE?|What to do next:|AFTER YOU LEAVE THE HOSPITAL}
  - {advice}
  - {Please take all of your medications as listed in this paperwork, and bring the list to every appointment.|Your medication list may have changed, so please read it carefully and ask your pharmacist about anything that is unclear.}
  - {Keep the follow-up appointments below. If you cannot attend, call ___ to arrange another time.|Please see your primary care doctor within one to two weeks.}
  - {Call your doctor or come back to the emergency department if your symptoms return or anything else worries you.|Seek care right away if you feel worse or notice any of the danger signs listed below.}

  {Danger signs:|Get help right away for:|Please call your doctor or return for any of the following:}
  - {Fever above 101 or shaking chills|A temperature over 101}
  - {Chest pain, trouble breathing or fainting|New pain in your chest, or feeling short of breath}
  - {Vomiting that keeps you from taking fluids or medicines|Being unable to keep down fluids or pills}
  - {New confusion, weakness or bleeding|Bleeding, new weakness, or being hard to wake}

  {We wish you the best!|All the best in your recovery,|Sincerely,}
  Your ___ {Care Team|Team}

indication: "{{age} year old {man} with {question}|{age} y/o {man} with {question}|{question}}"
ward_question: "{{complaint}, now with cough  // eval for consolidation|{name}  // baseline film|{name}, new desaturation  // ?PNA, edema|{complaint}  // acute process?}"
comparison: "{None.|None available.|___.|Prior study from ___.|Multiple prior examinations, most recently ___.}"
dose: "Acquisition sequence:\n 1) Spiral Acquisition {3.0-9.9} s, {20.0-55.0} cm; CTDIvol = {6.0-24.0} mGy.\n Total DLP = {310-1250} mGy-cm."
notification: "The findings{ of {name}|} were discussed with ___, M.D. by ___, M.D. on the telephone on ___ at {1-11}:{10-59} {am|pm}, {2-20} minutes after discovery."
addendum: "{The images were reviewed again with Dr. ___, and the conclusion stands|Outside images from ___ are now available and do not alter the conclusion}: {said}"
second_exam_name: CT 3D RENDERING W/POST PROCESSING

# For the codes of an existing admission that the content files do not describe. A title that
# matches this pattern is taken to be long-standing, and goes in the past history.
lasting_title: "^(?!.*acute).*(chronic|history|status|dependence|disorder|disease|neoplasm|presence|long.term|diabetes|old |sequela|syndrome|absence|cirrhosis)"
unfamiliar_chronic: "{Known before this admission, and unchanged.|No change was made to the outpatient plan.|Followed as an outpatient.}"
unfamiliar_acute: "{Noted during this admission and managed supportively.|This was followed during the stay.|The team monitored {name} throughout the admission.}"
