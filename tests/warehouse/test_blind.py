import pytest

from tiny_mimic import TinyMimic, episodes_of

pytestmark = pytest.mark.gate

LABELS = [["N179", "R05"], ["J189", "I10", "Z66"], ["N183"], ["K3580", "E872"]]
RETIRED = {"N183": "Chronic kidney disease, stage 3 (moderate)", "E872": "Acidosis", "R05": "Cough"}
TEXT = "AKI (N17.9), no pneumonia, HTN, CKD 3, acidosis and appendicitis. Cough; lactate 4. Z66."


def served(root, labels):
    mimic = TinyMimic()
    for hadm_id, codes in enumerate(labels, 1):
        mimic.admit(hadm_id, f"HPI: {TEXT}\n\nHospital Course:\n\nGout: {TEXT}", codes, RETIRED)
        mimic.report(hadm_id, f"FINDINGS: {TEXT}", exam_name=TEXT)
        culture = {"micro_specimen_id": hadm_id, "chartdate": "2150-03-02", "comments": TEXT}
        mimic.add("microbiologyevents", hadm_id, **culture)
    return episodes_of(mimic.build(root, masking="blind"))


@pytest.mark.slow
def test_permuting_the_labels_changes_no_byte_of_a_blind_chart(tmp_path):
    first, permuted = served(tmp_path, LABELS), served(tmp_path, LABELS[::-1])
    for hadm_id, episode in first.items():
        assert episode.labels != permuted[hadm_id].labels
        assert episode.chart.model_dump_json() == permuted[hadm_id].chart.model_dump_json()
    history = first[1].chart.sections["history_of_present_illness"]
    assert (first[1].masking, len(first)) == ("blind", 4)
    assert "Cough; lactate 4." in history
    assert not [
        name for name in ("AKI", "N17", "pneumonia", "HTN", "CKD", "appen") if name in history
    ]
