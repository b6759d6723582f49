import { translations } from "@/i18n/translations";

export const useText = translations({
  en: {
    missing: "This file has been moved or deleted.",
    unreadable: "This file is too large to preview, or is not text. Download it instead.",
    cut: "Only the start is shown. Download the file for the rest.",
    download: "Download",
  },
  zh: {
    missing: "此文件已被移动或删除。",
    unreadable: "此文件过大或不是文本，无法预览，请下载查看。",
    cut: "仅显示开头部分，完整内容请下载查看。",
    download: "下载",
  },
});
