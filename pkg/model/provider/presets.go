package provider

import (
	"encoding/json"
	"time"

	"warren/pkg/model/anthropic"
	"warren/pkg/model/gemini"
	"warren/pkg/model/internal/wire"
	"warren/pkg/model/openaichat"
	"warren/pkg/model/openairesponses"
)

var (
	// Hosted models can reason for minutes without a word.
	hosted = wire.Timeouts{First: 5 * time.Minute, Idle: 5 * time.Minute}
	// DeepSeek queues a request for up to ten minutes.
	queued = wire.Timeouts{First: 11 * time.Minute, Idle: 5 * time.Minute}
	// A CPU reads a long prompt slowly, and some servers hold a call back until
	// it is whole. It leaves a fallback half of a run's default time.
	local = wire.Timeouts{First: 15 * time.Minute, Idle: 10 * time.Minute}

	glmDialect = openaichat.Dialect{ToolFields: map[string]any{
		"tool_stream": true,
		"thinking":    json.RawMessage(`{"type":"enabled","clear_thinking":false}`),
	}}
)

// presets has a row for each provider, in the order in which keys are looked for in the environment.
var presets = []Preset{
	{
		ID: openAIID, Name: "OpenAI", BaseURL: "https://api.openai.com/v1", SuggestedModel: "gpt-6.2-sol", NeedsKey: true,
		variables: "OPENAI", adapter: speaks(openairesponses.New), timeouts: hosted,
		Embeds: true, EmbeddingModel: "text-embedding-3-small",
	},
	{
		ID: "anthropic", Name: "Anthropic", BaseURL: "https://api.anthropic.com", SuggestedModel: "claude-sonnet-5-6", NeedsKey: true,
		variables: "ANTHROPIC", adapter: speaks(anthropic.New), timeouts: hosted, unrecognized: true, windows: []windowLookup{anthropicWindow},
	},
	{
		ID: "gemini", Name: "Gemini", BaseURL: "https://generativelanguage.googleapis.com/v1beta", SuggestedModel: "gemini-3.8-flash", NeedsKey: true,
		variables: "GEMINI", adapter: speaks(gemini.New), timeouts: hosted, path: "/v1beta", keyHeader: "X-Goog-Api-Key", imitation: "/openai",
		windows: []windowLookup{geminiWindow}, Embeds: true, EmbeddingModel: "gemini-embedding-001",
	},
	{
		ID: "dashscope", Name: "DashScope", BaseURL: "https://dashscope.aliyuncs.com/compatible-mode/v1", SuggestedModel: "qwen-plus", NeedsKey: true,
		variables: "DASHSCOPE", adapter: chat(openaichat.Dialect{}), timeouts: hosted, quotaClears: true,
		Embeds: true, EmbeddingModel: "text-embedding-v4", embeddingBatch: 10,
	},
	{
		ID: "deepseek", Name: "DeepSeek", BaseURL: "https://api.deepseek.com", SuggestedModel: "deepseek-v4-flash", NeedsKey: true,
		variables: "DEEPSEEK", adapter: chat(openaichat.Dialect{NeedsReasoning: true}), timeouts: queued,
		windows: []windowLookup{listedWindow},
	},
	{
		ID: "kimi", Name: "Kimi", BaseURL: "https://api.moonshot.ai/v1", SuggestedModel: "kimi-k3", NeedsKey: true,
		variables: "MOONSHOT", adapter: chat(openaichat.Dialect{NeedsReasoning: true, NumberedCalls: true}), timeouts: hosted,
		windows: []windowLookup{listedWindow},
	},
	{
		ID: "glm", Name: "GLM (Z.ai)", BaseURL: "https://api.z.ai/api/paas/v4", SuggestedModel: "glm-5.3", NeedsKey: true,
		variables: "ZAI", adapter: chat(glmDialect), timeouts: hosted,
	},
	{
		ID: "zhipu", Name: "GLM (Zhipu)", BaseURL: "https://open.bigmodel.cn/api/paas/v4", SuggestedModel: "glm-5.3", NeedsKey: true,
		variables: "ZHIPUAI", adapter: chat(glmDialect), timeouts: hosted,
		Embeds: true, EmbeddingModel: "embedding-3",
	},
	{
		ID: "openrouter", Name: "OpenRouter", BaseURL: "https://openrouter.ai/api/v1", SuggestedModel: "deepseek/deepseek-v4-flash", NeedsKey: true,
		variables: "OPENROUTER", adapter: chat(openaichat.Dialect{ClaudePrefix: "anthropic/"}), timeouts: hosted,
		windows: []windowLookup{listedWindow}, Embeds: true, EmbeddingModel: "openai/text-embedding-3-small",
	},
	{
		ID: "azure", Name: "Azure OpenAI", NeedsKey: true,
		variables: "AZURE_OPENAI", urlVariable: "AZURE_OPENAI_ENDPOINT",
		adapter: speaks(openairesponses.New), timeouts: hosted, path: "/openai/v1", keyHeader: "Api-Key", Embeds: true,
	},
	{
		ID: "ollama", Name: "Ollama", BaseURL: "http://localhost:11434/v1",
		variables: "OLLAMA", adapter: guardedOllama, timeouts: local, port: "11434", path: "/v1", Embeds: true,
		windows: []windowLookup{ollamaWindow}, enlarge: enlargeOllama,
	},
	{
		ID: "vllm", Name: "vLLM", BaseURL: "http://localhost:8000/v1",
		variables: "VLLM", adapter: chat(openaichat.Dialect{}), timeouts: local, path: "/v1", Embeds: true,
		windows: []windowLookup{listedWindow}, enlarge: "Start vLLM with a larger --max-model-len.",
		enableTools: "Start vLLM with --enable-auto-tool-choice and the --tool-call-parser for this model.",
	},
	{
		ID: "llamacpp", Name: "llama.cpp", BaseURL: "http://localhost:8080/v1",
		variables: "LLAMACPP", adapter: chat(openaichat.Dialect{}), timeouts: local, path: "/v1", Embeds: true,
		windows: []windowLookup{llamaCppWindow}, enlarge: "Start llama.cpp with a larger --ctx-size, which --parallel may divide among its slots.",
		enableTools: "Start llama.cpp with --jinja, and a model or --chat-template-file that knows tools.",
	},
	{
		ID: "openai-responses", Name: "Responses API server",
		variables: "OPENAI", adapter: speaks(openairesponses.New), timeouts: local, windows: []windowLookup{listedWindow},
	},
}

// compatible serves the provider openai at an address that no preset has.
var compatible = Preset{
	ID: openAIID, Name: "The model server",
	variables: "OPENAI", adapter: chat(openaichat.Dialect{}), timeouts: local, Embeds: true,
	windows:     []windowLookup{listedWindow, llamaCppWindow, ollamaWindow},
	enableTools: "Choose a model that can call tools. llama.cpp also needs --jinja, and vLLM --enable-auto-tool-choice and --tool-call-parser.",
}
