import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    users: "Users",
    usersHint: "Each person’s files and conversations are private, from admins too.",
    addUser: "Add user",
    addUserHint: "Give them this password. They can change it on their account page.",
    admin: "Admin",
    makeAdmin: "Admin: may manage users and models",
    added: (date: string) => `Added ${date}`,
  },
  zh: {
    users: "用户",
    usersHint: "每个人的文件和对话都是私密的，管理员也无法查看。",
    addUser: "添加用户",
    addUserHint: "请把密码告知对方，对方可在账户页面自行修改。",
    admin: "管理员",
    makeAdmin: "管理员：可管理用户和模型",
    added: (date) => `${date}添加`,
  },
});
