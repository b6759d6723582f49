import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    navigation: "Main",
    openMenu: "Open the menu",
    agents: "Agents",
    models: "Models",
    users: "Users",
    account: (name: string) => `Account: ${name}`,
    notFound: "There is no such page",
    notFoundHint: "Check the address. The page may also be for admins only.",
    home: "Go to your agents",
    crashed: "This page could not be shown",
    crashedHint: "Warren may have been updated, or the connection dropped. Reloading usually helps.",
    reload: "Reload",
  },
  zh: {
    navigation: "主导航",
    openMenu: "打开菜单",
    agents: "智能体",
    models: "模型",
    users: "用户",
    account: (name) => `账户：${name}`,
    notFound: "页面不存在",
    notFoundHint: "请检查地址。该页面也可能仅限管理员访问。",
    home: "前往我的智能体",
    crashed: "无法显示此页面",
    crashedHint: "可能是 Warren 已更新或连接中断，刷新页面通常即可恢复。",
    reload: "刷新页面",
  },
});
