import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    reference: "API reference",
    hint: "Send an API token in the header “Authorization: Bearer”.",
    tokens: "API tokens",
    download: "OpenAPI file",
    openAi: "Base URL for OpenAI clients",
    search: "Search the API",
    noMatch: "No operation matches.",
    noToken: "Needs no token.",
    parameters: "Parameters",
    body: "Request",
    answer: (status: string) => `Answer ${status}`,
    errors: "Errors",
    places: { path: "in the path", query: "in the query", header: "header" },
  },
  zh: {
    reference: "API 参考",
    hint: "请通过“Authorization: Bearer”请求头发送 API 令牌。接口说明仅提供英文版。",
    tokens: "API 令牌",
    download: "OpenAPI 文件",
    openAi: "OpenAI 客户端的 Base URL",
    search: "搜索 API",
    noMatch: "没有匹配的接口。",
    noToken: "无需令牌。",
    parameters: "参数",
    body: "请求",
    answer: (status) => `响应 ${status}`,
    errors: "错误",
    places: { path: "路径参数", query: "查询参数", header: "请求头" },
  },
});
