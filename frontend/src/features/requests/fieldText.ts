import { translations } from "@/i18n/translations";

/** Why the server refused a field's value, and the fields that it names most often. */
export const useFieldText = translations({
  en: {
    fields: { name: "The name", title: "The title", description: "The description", note: "The note" },
    aField: "One of the values",
    problems: {
      required: (field: string) => `${field} is empty. Fill it in.`,
      too_long: (field: string, limit: string) => `${field} is too long. Shorten it to ${limit} characters.`,
      not_one_line: (field: string) => `${field} has a line break or a tab. Take that out.`,
      miscopied: () => "A key or an ID is not in the right form. Copy all of it again.",
      not_a_currency: () => "Enter the currency as three letters, such as USD.",
      not_a_host: () => "Enter a host or a range, such as *.example.com or 10.1.0.0/16.",
      not_an_identifier: () => "Use a name such as GITHUB_TOKEN.",
      not_https: () => "Enter an https:// address with no user name in it.",
      not_one_host: () => "Enter one host, such as api.example.com.",
      not_yours: () => "Type your own username to confirm.",
    },
  },
  zh: {
    fields: { name: "名称", title: "标题", description: "简介", note: "说明" },
    aField: "有一项内容",
    problems: {
      required: (field) => `${field}为空，请填写。`,
      too_long: (field, limit) => `${field}过长，请缩短到 ${limit} 个字符以内。`,
      not_one_line: (field) => `${field}含有换行或制表符，请删除。`,
      miscopied: () => "密钥或 ID 的格式不对，请重新完整复制。",
      not_a_currency: () => "货币请填写三个字母，例如 CNY。",
      not_a_host: () => "请填写主机或网段，例如 *.example.com 或 10.1.0.0/16。",
      not_an_identifier: () => "名称只能含英文字母、数字和下划线，且不以数字开头，例如 GITHUB_TOKEN。",
      not_https: () => "请填写以 https:// 开头且不含用户名的地址。",
      not_one_host: () => "请填写一个主机，例如 api.example.com。",
      not_yours: () => "请输入你自己的用户名以确认。",
    },
  },
});
