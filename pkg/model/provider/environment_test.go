package provider_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model/provider"
)

type environment map[string]string

func (e environment) get(name string) string { return e[name] }

func TestFromEnvironment(t *testing.T) {
	t.Parallel()
	type config = provider.Config
	for _, test := range []struct {
		spec string
		env  environment
		want config
	}{
		{"", environment{"VLLM_API_KEY": "k", "OPENAI_API_KEY": " "}, config{}},
		{"", environment{"DEEPSEEK_API_KEY": "d", "DASHSCOPE_API_KEY": "k\r\n"}, config{Provider: "dashscope", Model: "qwen-plus", APIKey: "k"}},
		{"DashScope", environment{"DASHSCOPE_API_KEY": "k"}, config{Provider: "dashscope", Model: "qwen-plus", APIKey: "k"}},
		{"kimi:m", environment{"MOONSHOT_API_KEY": "k", "OPENAI_API_KEY": "o"}, config{Provider: "kimi", Model: "m", APIKey: "k"}},
		{"ollama:qwen3:8b", environment{"OPENAI_API_KEY": "o"}, config{Provider: "ollama", Model: "qwen3:8b"}},
		{"llamacpp:m", environment{"LLAMACPP_BASE_URL": "http://a/v1"}, config{Provider: "llamacpp", Model: "m", BaseURL: "http://a/v1"}},
		{"openai:m", environment{"OPENAI_BASE_URL": "http://a/v1"}, config{Provider: "openai", Model: "m", BaseURL: "http://a/v1"}},
		{
			"azure:m", environment{"AZURE_OPENAI_API_KEY": "k", "AZURE_OPENAI_ENDPOINT": "https://a"},
			config{Provider: "azure", Model: "m", BaseURL: "https://a", APIKey: "k"},
		},
	} {
		cfg, ok, err := provider.FromEnvironment(test.spec, test.env.get)
		require.NoError(t, err)
		require.Equal(t, test.want, cfg)
		require.Equal(t, test.want != config{}, ok)
	}
}

func TestFromEnvironmentNamesWhatToSet(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		spec string
		env  environment
		says string
	}{
		{"gpt-6", nil, "give it as provider:name"},
		{"anthropic:m", nil, "set ANTHROPIC_API_KEY"},
		{"azure:m", environment{"AZURE_OPENAI_API_KEY": "k"}, "set AZURE_OPENAI_BASE_URL"},
		{"", environment{"AZURE_OPENAI_API_KEY": "k"}, "pass --model azure:<name>"},
		{"vllm:m", environment{"VLLM_BASE_URL": "gpu:8000"}, "VLLM_BASE_URL"},
	} {
		_, ok, err := provider.FromEnvironment(test.spec, test.env.get)
		require.ErrorContains(t, err, test.says)
		require.False(t, ok)
	}
}

func TestAnEmbeddingModelIsOnlyEverNamed(t *testing.T) {
	t.Parallel()
	env := environment{"OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "a"}
	_, ok, err := provider.EmbedderFromEnvironment("", env.get)
	require.NoError(t, err)
	require.False(t, ok)

	cfg, _, err := provider.EmbedderFromEnvironment("openai", env.get)
	require.NoError(t, err)
	require.Equal(t, provider.Config{Provider: "openai", Model: "text-embedding-3-small", APIKey: "k", Embeds: true}, cfg)

	for spec, says := range map[string]string{"anthropic": "has no embedding models", "ollama": "pass --embedding-model ollama:<name>"} {
		_, _, err = provider.EmbedderFromEnvironment(spec, env.get)
		require.ErrorContains(t, err, says)
	}
}
