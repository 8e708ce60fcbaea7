# `greenwhite analyze` and `greenwhite compare`.

# The one score that comparisons test. Choose it before you look at the results.
# top1 credits any label of the stay, and principal_top1 only the principal diagnosis.
# With judge_ before it, as in judge_top1, a score is the judge's.
metric: top1
# The same for work-ups. If null, they test principal_top1 and principal_top3, or else the metric
# above once you have changed it.
workup_metric: null
# The same for error correction: flag_accuracy, sentence_accuracy or rouge1_composite.
correction_metric: sentence_accuracy
# A difference is called real when its p value, after Holm's correction, is below this.
alpha: 0.05
# Two runs are called alike when their difference's whole interval is within this many points of 0.
alike_within: 5
# With --by, a group of fewer patients than this is merged with others.
smallest_group: 5

# Models as a run records them. Letter case and the part before the last / are ignored.
fine_tunes:
  - {tuned: google/medgemma-27b-text-it, base: google/gemma-3-27b-it}
