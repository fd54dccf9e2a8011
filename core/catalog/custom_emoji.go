package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var customEmojiActions = []action.Action{
	{ID: "custom_emoji.create", Tool: "gitlab_create_custom_emoji", Route: "MUTATION CustomEmojiCreate", Pick: "createCustomEmoji.customEmoji",
		Summary: "Add a custom emoji to a group from an image URL", View: wholeView, Next: list{"custom_emoji.list"}, Effects: routine},
	{ID: "custom_emoji.delete", Tool: "gitlab_delete_custom_emoji", Kind: destructive, Route: "MUTATION CustomEmojiDelete", Pick: "destroyCustomEmoji.customEmoji",
		Summary: "Delete a custom emoji from its group", View: wholeView, Next: list{"custom_emoji.list"}},
	{ID: "custom_emoji.list", Tool: "gitlab_list_custom_emoji", Route: "QUERY CustomEmojis", Pick: "group.customEmoji",
		Summary: "List the custom emoji of a group", View: wholeView},
}
