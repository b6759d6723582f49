import type { KindTexts } from "../kindText";

export const text: KindTexts = {
  en: {
    name: "GitHub",
    steps: [
      "Create a GitHub App that can read and write Issues and Pull requests, make a private key, and install it. Or make a token with those permissions, for an account that is the agent’s alone.",
      "Save the channel. Give its URL and secret to the App’s webhook or, with a token, to the repository’s.",
      "Subscribe to Issues, Issue comments, Pull requests, Pull request reviews and Pull request review comments.",
      "Mention the App or the account in an issue or a pull request.",
    ],
    fields: {
      account: { label: "Acts as", choices: { app: "A GitHub App", token: "A user, with a token" } },
      reviews: {
        label: "Review pull requests",
        choices: { off: "Only when mentioned", on: "Also when opened or updated" },
      },
      appId: { label: "App ID", hint: "On the App’s General page." },
      installationId: {
        label: "Installation ID",
        hint: "The number that ends the address of the installation’s page.",
      },
      privateKey: { label: "Private key", hint: "The whole of the .pem file." },
      token: { label: "Access token", hint: "The comments of its own account are not answered." },
      secret: { label: "Webhook secret", hint: "Leave it empty to have one made." },
      baseUrl: { label: "API address", hint: "For Enterprise Server, its own address." },
    },
    members: {
      label: "The repository’s collaborators",
      hint: "Whoever has been given access to it, also through a team or the organisation, as guests.",
    },
    addressesHint: "One a line, such as room:acme/shop#12 for an issue or a pull request.",
    urlLabel: "Payload URL for the webhook:",
    secretHint: "Give it to GitHub as the webhook’s secret.",
    linkHint: "Post it in an issue or a pull request, after a mention of the agent.",
  },
  zh: {
    name: "GitHub",
    steps: [
      "创建可读写 Issues 和 Pull requests 的 GitHub App，生成私钥并安装。也可以为智能体专用的账号创建具有这些权限的令牌。",
      "保存渠道，把它的地址和密钥填入 App 的 Webhook；使用令牌时则填入仓库的 Webhook。",
      "订阅 Issues、Issue comments、Pull requests、Pull request reviews 和 Pull request review comments。",
      "在议题或拉取请求中提及该 App 或账号。",
    ],
    fields: {
      account: { label: "身份", choices: { app: "GitHub App", token: "用户（使用令牌）" } },
      reviews: { label: "评审拉取请求", choices: { off: "仅在被提及时", on: "创建或更新时也评审" } },
      appId: { label: "App ID", hint: "位于 App 的 General 页面。" },
      installationId: { label: "安装 ID", hint: "安装页面地址末尾的数字。" },
      privateKey: { label: "私钥", hint: ".pem 文件的全部内容。" },
      token: { label: "访问令牌", hint: "该账号自己的评论不会得到回复。" },
      secret: { label: "Webhook 密钥", hint: "留空则自动生成。" },
      baseUrl: { label: "API 地址", hint: "使用 Enterprise Server 时，填写它的地址。" },
    },
    members: {
      label: "仓库的协作者",
      hint: "获得该仓库权限的人（包括通过团队或组织获得的）可作为访客使用。",
    },
    addressesHint: "每行一个，例如 room:acme/shop#12，表示一个议题或拉取请求。",
    urlLabel: "Webhook 的 Payload URL：",
    secretHint: "请把它填入 GitHub Webhook 的 Secret。",
    linkHint: "请在议题或拉取请求中先提及智能体，再附上这条消息。",
  },
};
