# What each action costs. White is never told these numbers.
costs:
  ask_history: 1
  read_note_section: 1
  get_radiology: 2
  get_microbiology: 2
  get_omr: 1
  get_procedures: 1
  get_vitals: 1
  order_labs: 1
  submit_diagnosis: 0
  tool_error: 1

# In a work-up, an order of labs costs the sum of these, and at least what order_labs costs. A test
# is paid for once. The names are those in rules/orders/lab_tests.csv and lab_panels.csv.
lab_prices:
  default: 1
  default_panel: 2
  CMP: 3
  chem-10: 3
  anemia panel: 3
  autoimmune panel: 3
  hepatitis panel: 3
  thrombophilia panel: 3
  tox screen: 3
  flow cytometry: 3
  H&H: 1
  BUN/creatinine: 1
  transaminases: 1

# A longer result is cut into pages. Each further page costs what its tool costs.
page_characters: 12000
