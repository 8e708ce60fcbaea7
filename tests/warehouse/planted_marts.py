"""A copy of the dbt project with a new kind of evidence, added as docs/contributing.md says."""

import shutil

from greenwhite.files.bundle import PROJECT_DIR

ASSAYS = {
    "intermediate/evidence/int_assays.sql": """
        select hadm_id, admittime + interval 2 day as charttime, 'hindsight' as exposure,
            'Suggests AKI.' as remark
        from {{ ref('int_cohort') }}""",
    "intermediate/sanitized/int_sanitized_assays.sql": "{{ masked('assays') }}",
    "marts/chart/chart_assays.sql": "{{ without_set_aside(ref('int_sanitized_assays')) }}",
    "marts/chart/_assays.yml": """
        models:
          - name: chart_assays
            config: {meta: {tool: order_assays, time: charttime}}
            columns:
              - {name: hadm_id, data_type: bigint}
              - {name: charttime, data_type: timestamp}
              - {name: exposure, data_type: varchar}
              - {name: remark, data_type: varchar}""",
}


def project_with_assays(folder, other_files):
    shutil.copytree(PROJECT_DIR / "warehouse", folder / "warehouse")
    settings = (PROJECT_DIR / "dbt_project.yml").read_text()
    listed = settings.replace("  chart_marts:\n", "  chart_marts:\n    assays: {}\n")
    (folder / "dbt_project.yml").write_text(listed)
    for name, text in (ASSAYS | other_files).items():
        (folder / "warehouse" / "models" / name).write_text(text)
    return "--project-dir", str(folder)
