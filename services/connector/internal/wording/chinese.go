package wording

// notices are by their English formats.
var notices = map[string]string{
	"That was not done: Warren failed, and its log has the cause.": "未能执行：Warren 出错了，原因见其日志。",
	"That was not done: %s.":                       "未能执行：%s。",
	"You are now linked to your Warren account.":   "已关联你的 Warren 账户。",
	"Your next message starts a new conversation.": "你的下一条消息将开始新的对话。",
	"Nothing of yours is running here.":            "这里没有你正在进行的任务。",
	"Stopped.":                                     "已停止。",
	"Noted. The agent's editors get only the count. `%s` shows what else you could send them, and `%s` takes it back.": "已记录。智能体的编辑者只会看到计数。`%s` 可查看还能发给他们的内容，`%s` 可撤回。",
	"Your feedback on the last answer is withdrawn.":                                                                   "已撤回你对上一个回答的反馈。",
	"Nothing has been sent. The agent's editors would get this, and no more:\n\n%s\n\nTo send it, write `%s %s`.":      "尚未发送。智能体的编辑者将只收到以下内容：\n\n%s\n\n如要发送，请输入 `%s %s`。",
	"Sent to the agent's editors. `%s` takes it back.":                                                                 "已发给智能体的编辑者。`%s` 可撤回。",
	"There is no answer: %s.":                   "没有得到回答：%s。",
	"The agent has finished, and said nothing.": "智能体已完成，但没有回复。",
	"Sends data to %s":                          "会向 %s 发送数据",
	"%s would allow %s %s":                      "%s 将允许 %s %s",
	"The agent needs approval (%s risk) for this:\n\n%s\n\nWhoever asked can answer the agent with %s or `%s %s`.": "智能体的以下操作需要批准（风险：%s）：\n\n%s\n\n提问者可回复 %s 或 `%s %s`。",
	"The other files were not sent: a reply takes at most %d.":                                                     "其余文件未发送：一条回复最多附带 %d 个。",
	"%s was not sent: this channel takes no files.":                                                                "%s 未发送：此渠道不支持文件。",
	"%s was not sent: this channel takes files of up to %s.":                                                       "%s 未发送：此渠道的文件最大为 %s。",
	"Part %d of %d of this reply could not be delivered.":                                                          "此回复的第 %d 部分（共 %d 部分）未能送达。",
	"(This may be a repeat.)":                                                                                      "（可能重复）",
	"this agent answers only people who have linked their Warren account; get a code at %s and send %s with it":    "此智能体只回答已关联 Warren 账户的人，请在 %s 获取关联码，再连同 %s 一起发送",
	"one person can't make a rule for a whole room; use %s":                                                        "一个人不能为整个群设置规则，请使用 %s",
	"rate the last answer first, with %s or %s":                                                                    "请先用 %s 或 %s 评价上一个回答",
}

// messages are causes that say all there is to say.
var messages = map[string]string{
	"someone else is still waiting for an answer in this conversation":                                       "还有其他人在此对话中等待回答",
	"no request of yours with that code is waiting here; only the person who asked can answer one":           "这里没有带此代码且属于你的待批准请求，只有提问者本人可以答复",
	"the agent has given you no answer here lately; only the person who asked can rate one":                  "智能体最近没有在这里回答过你，只有提问者本人可以评价",
	"this agent is not shared with the account that you have linked":                                         "此智能体未与你关联的账户共享",
	"a message needs text or a file":                                                                         "消息需要包含文字或文件",
	"that code is wrong, used, expired, or for another channel or sender; make a new one":                    "关联码有误、已使用、已过期或不适用于此渠道和发送者，请重新生成",
	"others can read that code here, so it no longer works; make a new one, and send it in a direct message": "其他人能在这里看到该关联码，因此它已失效，请重新生成并通过私聊发送",
	"you, or that account, are linked here already; unlink first, and make a new code":                       "你或该账户已在此关联，请先解除关联，再重新生成关联码",
	"nobody answered the request for approval in time":                                                       "审批请求在过期前未得到答复",
}

var risks = map[string]string{"low": "低", "medium": "中", "high": "高"}

var reasons = map[string]string{
	"unsupported_message": "无法读取这种消息",
	"queue_full":          "排队的消息过多，请稍后重试",
	"rate_limited":        "发送过于频繁，请稍后重试",
	"quota_exceeded":      "存储空间不足",
	"file_too_large":      "文件过大",
	"conversation_full":   "此对话已满，请开始新对话",
	"budget_exceeded":     "预算已用完",
	"no_model":            "尚未连接模型",
	"step_limit":          "智能体已达到步数上限",
	"time_limit":          "智能体已达到时间上限",
	"repeated_call":       "智能体反复进行同一个调用",
	"empty_answer":        "模型返回了空回答",
	"model_unavailable":   "无法连接模型",
	"model_unauthorized":  "服务商拒绝了 API 密钥",
	"model_exhausted":     "服务商的额度已用完",
	"model_overflow":      "内容超出了模型的长度上限",
	"model_rejected":      "服务商拒绝了请求",
	"model_not_allowed":   "无权使用此模型",
	"storage_unavailable": "存储长时间不可用",
	"internal":            "Warren 出错了",
}
