import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "GitLab",
    steps: [
      "Give the agent an account of its own, with the Reporter role, and make an access token for it with the api scope.",
      "Save the channel. Add a webhook to the project or its group, with the channel’s URL and secret.",
      "Have it send comments, issue events and merge request events.",
      "Mention the account in an issue or a merge request.",
    ],
    fields: {
      token: { label: "Access token", hint: "The comments of its own account are not answered." },
      reviews: {
        label: "Review merge requests",
        choices: { off: "Only when mentioned", on: "Also when opened or updated" },
      },
      proof: {
        label: "The webhook has",
        choices: { secret: "A secret token", signature: "A signing token (GitLab 19.0 or later)" },
      },
      secret: { label: "Secret token", hint: "Leave it empty to have one made." },
      signingToken: { label: "Signing token", hint: "From the webhook’s form. It starts with whsec_." },
      baseUrl: { label: "GitLab’s address", hint: "For a self-managed GitLab, its own." },
    },
    members: {
      label: "The project’s members",
      hint: "Those with the Reporter role or a higher one, also through a group, as guests.",
    },
    addressesHint: "One a line: room:acme/shop#12 for an issue, or room:acme/shop!12 for a merge request.",
    urlLabel: "URL for the webhook:",
    secretHint: "Give it to GitLab as the webhook’s secret token.",
    linkHint: "Post it in an issue or a merge request, after a mention of the agent.",
  },
  zh: {
    name: "GitLab",
    steps: [
      "为智能体准备一个具有 Reporter 角色的专用账号，并为它创建带 api 范围的访问令牌。",
      "保存渠道，在项目或其群组中添加 Webhook，填入渠道的地址和密钥。",
      "勾选评论、议题事件和合并请求事件。",
      "在议题或合并请求中提及该账号。",
    ],
    fields: {
      token: { label: "访问令牌", hint: "该账号自己的评论不会得到回复。" },
      reviews: { label: "评审合并请求", choices: { off: "仅在被提及时", on: "创建或更新时也评审" } },
      proof: {
        label: "Webhook 验证方式",
        choices: { secret: "Secret 令牌", signature: "签名令牌（GitLab 19.0 及以上）" },
      },
      secret: { label: "Secret 令牌", hint: "留空则自动生成。" },
      signingToken: { label: "签名令牌", hint: "来自 Webhook 的表单，以 whsec_ 开头。" },
      baseUrl: { label: "GitLab 地址", hint: "使用私有化部署时，填写它的地址。" },
    },
    members: {
      label: "项目成员",
      hint: "具有 Reporter 或更高角色的人（包括通过群组获得的）可作为访客使用。",
    },
    addressesHint: "每行一个：议题写作 room:acme/shop#12，合并请求写作 room:acme/shop!12。",
    urlLabel: "Webhook 的 URL：",
    secretHint: "请把它填入 GitLab Webhook 的 Secret 令牌。",
    linkHint: "请在议题或合并请求中先提及智能体，再附上这条消息。",
  },
};
