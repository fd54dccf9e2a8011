package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

var achievementActions = []action.Action{
	{ID: "achievement.award", Tool: "gitlab_achievement_award", Route: "MUTATION AchievementAward", Pick: "achievementsAward.userAchievement",
		Summary: "Award an achievement to a user, giving them a badge on their profile", View: achievementAwardView, Next: list{"achievement.recipients"},
		Effects: routine},
	{ID: "achievement.create", Tool: "gitlab_achievement_create", Route: "MUTATION AchievementCreate", Pick: "achievementsCreate.achievement",
		Summary: "Define a new achievement, a profile badge that a group can award to users", View: achievementView, Next: list{"achievement.list", "achievement.award"},
		Effects: routine},
	{ID: "achievement.delete", Tool: "gitlab_achievement_delete", Kind: destructive, Route: "MUTATION AchievementDelete", Pick: "achievementsDelete.achievement",
		Summary: "Delete an achievement together with every award of it", View: achievementView, Next: list{"achievement.list"}},
	{ID: "achievement.list", Tool: "gitlab_achievement_list", Route: "QUERY Achievements", Pick: "namespace.achievements",
		Summary: "List the achievements (profile badges) that a group has defined", View: achievementView, Next: list{"achievement.recipients", "achievement.award"}},
	{ID: "achievement.recipients", Tool: "gitlab_achievement_recipients", Route: "QUERY AchievementAwards", Pick: "namespace.achievements.nodes.0.userAchievements",
		Summary: "List each award of an achievement: who received it, from whom and when", View: achievementAwardView},
	{ID: "achievement.revoke", Tool: "gitlab_achievement_revoke", Kind: destructive, Route: "MUTATION AchievementRevoke", Pick: "achievementsRevoke.userAchievement",
		Summary: "Revoke an achievement awarded to a user, keeping the record of the award", View: achievementAwardView, Next: list{"achievement.user_list"}},
	{ID: "achievement.unique_users", Tool: "gitlab_achievement_unique_users", Route: "QUERY AchievementHolders", Pick: "namespace.achievements.nodes.0.uniqueUsers",
		Summary: "List and count the distinct users who hold an achievement", View: wholeView},
	{ID: "achievement.update", Tool: "gitlab_achievement_update", Route: "MUTATION AchievementUpdate", Pick: "achievementsUpdate.achievement",
		Summary: "Rename an achievement or change its description", View: achievementView, Next: list{"achievement.list"}, Effects: routine},
	{ID: "achievement.user_achievement_delete", Tool: "gitlab_achievement_user_achievement_delete", Kind: destructive, Route: "MUTATION AwardDelete", Pick: "userAchievementsDelete.userAchievement",
		Summary: "Erase one award of an achievement from a user, leaving no record", View: achievementAwardView, Next: list{"achievement.user_list"}},
	{ID: "achievement.user_achievement_reorder", Tool: "gitlab_achievement_user_achievement_reorder", Route: "MUTATION AwardReorder", Pick: "userAchievementPrioritiesUpdate.userAchievements",
		Summary: "Set the order in which your achievements appear on your profile", View: achievementAwardView, Next: list{"achievement.user_list"},
		Effects: routine},
	{ID: "achievement.user_achievement_update", Tool: "gitlab_achievement_user_achievement_update", Route: "MUTATION AwardUpdate", Pick: "userAchievementsUpdate.userAchievement",
		Summary: "Show or hide one of your awarded achievements on your profile", View: achievementAwardView, Next: list{"achievement.user_list"},
		Params: params{{Name: "show_on_profile", Default: "true"}}, Effects: routine},
	{ID: "achievement.user_list", Tool: "gitlab_achievement_user_list", Route: "QUERY UserAwards", Pick: "user.userAchievements",
		Summary: "List the achievements (profile badges) that a user has earned", View: achievementAwardView},
}

var (
	achievementView      = &action.View{List: "id name description avatarUrl"}
	achievementAwardView = &action.View{List: "id achievement.name achievement.id user.username awardedByUser.username createdAt revokedAt priority showOnProfile"}
)
