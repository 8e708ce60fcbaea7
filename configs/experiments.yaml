# The standard study: `greenwhite sweep configs/experiments.yaml`.
# Each experiment is tagged <model>_<condition>. Any flag of `greenwhite run` is a key here, with
# _ for -. A condition overrides a model, and a model the defaults.
defaults:
  limit: 50
  masking: labels
  # Below the generous budget, so that the three budgets differ.
  max_turns: 10
  max_cost: 15
  judge: true
  judge_provider: openai
  judge_model: gpt-4o

models:
  gpt-4o: {provider: openai, model: gpt-4o}
  gpt-4o-mini: {provider: openai, model: gpt-4o-mini}
  gpt-5.4-mini: {provider: openai, model: gpt-5.4-mini}
  claude-sonnet-5-6: {provider: anthropic, model: claude-sonnet-5-6}
  # A vLLM server holds one model. Serve each in turn and repeat the sweep, or give each a base_url.
  qwen3.5-27b-sampled: {provider: vllm-qwen3, model: Qwen/Qwen3.5-27B}
  gemma3-27b: {provider: vllm, model: google/gemma-3-27b-it}
  medgemma-27b: {provider: vllm, model: google/medgemma-27b-text-it}

conditions:
  agentic: {}
  tight: {max_turns: 5, max_cost: 8}
  generous: {max_turns: 20, max_cost: 30}
  baseline: {baseline: true}
  memory: {memory: true}
  admission: {evidence: admission}
  blind: {masking: blind}

matrix:
  - models: [gpt-4o, gpt-4o-mini, gpt-5.4-mini, claude-sonnet-5-6]
    conditions: [agentic]
  - models: [qwen3.5-27b-sampled, gemma3-27b, medgemma-27b]
    conditions: [agentic]
  - models: [gpt-4o]
    conditions: [tight, generous, baseline, memory, admission, blind]
