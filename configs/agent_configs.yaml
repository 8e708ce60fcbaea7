# The models that greenwhite can call. docs/providers.md describes every setting.
# Flags win over the environment, that over ./.env, and that over this file.
# Keys never go here: `api_key_env` names the variable that holds one.
default_provider: openai

providers:
  openai:
    base_url: https://api.openai.com/v1
    base_url_env: OPENAI_BASE_URL
    model: gpt-4o
    model_env: OPENAI_MODEL
    api_key_env: OPENAI_API_KEY
    hosted: true
    # true lets MIMIC go to this entry's base_url without --allow-remote. See docs/privacy.md.
    approved: false
    # To see costs, enter your dollars per million tokens:
    # prices:
    #   gpt-4o: {prompt: 2.50, completion: 10.00}

  anthropic:
    base_url: https://api.anthropic.com/v1
    model: claude-sonnet-5-6
    api_key_env: ANTHROPIC_API_KEY
    hosted: true

  # Without a key, this signs in with an Azure identity: pip install 'greenwhite[azure]'.
  azure:
    api: azure
    base_url_env: AZURE_ENDPOINT
    model_env: AZURE_DEPLOYMENT_NAME
    api_version: "2025-04-01-preview"
    api_version_env: AZURE_OPENAI_API_VERSION
    api_key_env: AZURE_OPENAI_API_KEY
    hosted: true

  vllm:
    base_url: http://localhost:8000/v1
    api_key_env: VLLM_API_KEY

  # At temperature 0, Qwen3 models can repeat themselves without end. This is the sampling that
  # Qwen gives for Qwen3.5's thinking, and a cap that leaves a 32k window room for the chart.
  vllm-qwen3:
    base_url: http://localhost:8000/v1
    api_key_env: VLLM_API_KEY
    temperature: 1.0
    max_tokens: 16384
    parameters: {top_p: 0.95, top_k: 20, presence_penalty: 1.5}

  # Its default context is too short for a chart: OLLAMA_CONTEXT_LENGTH=32768 ollama serve
  ollama:
    base_url: http://localhost:11434/v1

  llama.cpp:
    base_url: http://localhost:8080/v1
    api_key_env: LLAMA_API_KEY

  # Runs in this process: pip install 'greenwhite[embedded]'. It shows the machinery, not skill.
  embedded:
    api: embedded
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    max_tokens: 1024
