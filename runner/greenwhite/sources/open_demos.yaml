# The files that are read from PhysioNet's open demos: [bytes, SHA-256 as in its SHA256SUMS.txt].
mimic-iv-demo:
  version: "2.2"
  citation: >-
    Johnson A, Bulgarelli L, Pollard T, Horng S, Celi LA, Mark R (2023). MIMIC-IV Clinical
    Database Demo (version 2.2). PhysioNet. https://doi.org/10.13026/dp1f-ex47
  files:
    LICENSE.txt: [25815, bcdfcd4f31c790e30fb645dc36414907172405897adff329ad379eed85d12017]
    hosp/admissions.csv.gz: [11072, 910b9f160ffdf1e08ea673585393f347c773ccc87d66875c627584a903ae8493]
    hosp/d_hcpcs.csv.gz: [510070, 493ea7fe1d22afd5abd9138be8a4e50c776986feded6891143120d2bc724d881]
    hosp/d_icd_diagnoses.csv.gz: [1813533, 0f715a3c4c5e44400305d4deb86ff648e499a3bfcb946f353e8b030022d3ec06]
    hosp/d_icd_procedures.csv.gz: [1082613, a921a20fbf3220e2a7fe874d6392d671c1cc769a001ef0a7841b80eb01030bb6]
    hosp/d_labitems.csv.gz: [13520, 72ea5f020469fd24543bd98ab3bd0a4f645a5a4b7802d9d52af20d736f9d76db]
    hosp/diagnoses_icd.csv.gz: [24198, 958565670c0b3903c0c12825366dc2bae8561d2d55f16feac0c949dd630ed3e4]
    hosp/hcpcsevents.csv.gz: [963, 87f8af876aa6a608c6761068386e93e0c91b59ff2ce0d7a650fe8d5ba833247d]
    hosp/labevents.csv.gz: [1963979, d51a4cf1ea63245abe7d544b0d50a928e9ee2ec5eb9a5ce85500aed0bd6c6dfc]
    hosp/microbiologyevents.csv.gz: [80991, fa462443cc5777ebf9d833f71c67f2a89b4a074eb376320da70bed220e918ad4]
    hosp/omr.csv.gz: [17339, 6d7c69dbb2c79b9d1de7d1e68f3424ad248821d7c074dc6537d7290774af39b9]
    hosp/patients.csv.gz: [1083, 59dcc6cd8450ddf03ad32cc7d76e41caa4c9633541715987f590c74835cf6fae]
    hosp/procedures_icd.csv.gz: [6602, 68f21dcba9ae0c4b7faa3ef38aa950a8ebeb6d167bc74416314dccdcf28674e0]
mimic-iv-ed-demo:
  version: "2.2"
  citation: >-
    Johnson A, Bulgarelli L, Pollard T, Celi LA, Horng S, Mark R (2023). MIMIC-IV-ED Demo
    (version 2.2). PhysioNet. https://doi.org/10.13026/jzz5-vs76
  files:
    LICENSE.txt: [25815, bcdfcd4f31c790e30fb645dc36414907172405897adff329ad379eed85d12017]
    ed/edstays.csv.gz: [6258, fc185cb111a70e9dfd8457c6e1da4f9366dee729e072282995dcd7045a5a3c52]
    ed/medrecon.csv.gz: [39662, efdab040cede0ef19997d6c5f55f3e8cbaccdfdf7b502fc779420ddcbf47804c]
    ed/triage.csv.gz: [5489, 086dadcb49adc5f24bdda0e342ec9cf0fbcb2e9595516c5c101d408434e1e09b]
    ed/vitalsign.csv.gz: [15307, 89967d8b9dd139d540e9d08270bb6282dd2df0eb7111d38bfe2a79c0b291ab78]
