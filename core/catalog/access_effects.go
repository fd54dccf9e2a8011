package catalog

import "github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"

// maintainer is the lowest access level that needs consent to give.
const maintainer = 40

// What projects and groups share of letting people and programs in.
var (
	grantsHighRole   = grants("the role of Maintainer or higher, which can change settings and add members").IfAtLeast("access_level", maintainer)
	grantsCustomRole = grants("a custom role, with every permission that it has").If("member_role_id")
	grantsAdmin      = grants("administrator rights over the whole instance").If("admin", "true")
	grantsAuditor    = grants("the right to read every project and group").If("auditor", "true")

	addsMember    = effects{grantsHighRole, grantsCustomRole}
	changesMember = effects{grantsHighRole, grantsCustomRole, overwrites("the day on which the member loses access").If("expires_at")}
	invitesMember = effects{grantsHighRole, grantsCustomRole, grants("access to whoever reads that address's mail").If("email"),
		overwrites("the role of any of them who is a member already").If("user_id")}

	sharesWithGroup = effects{grants("access to every member of the other group, now and later")}
	linksDirectory  = effects{grants("a role to everyone whom the identity provider puts in that group, now and later")}
	relinksIdentity = effects{grants("the user's account to whoever has the new identity at the provider")}

	createsToken       = effects{grants("access to whoever holds the new token, which appears in this conversation")}
	createsRoleToken   = effects{createsToken[0], {Harm: action.Grants, What: "the token the role of Maintainer or higher", Param: "access_level", AtLeast: maintainer, OrAbsent: true}}
	createsOthersToken = effects{grants("whoever holds the new token, which appears in this conversation, the right to act as that account")}
	rotatesToken       = effects{revokes("the token, so whatever uses it stops working until it has the new one")}
	rotatesOwnToken    = effects{revokes("this server's own token, so every call fails until the new one is configured")}
	addsDeployKey      = effects{grants("access to the repository to whoever holds the private key")}
	addsEmail          = effects{grants("whoever reads that address's mail a way to reset the account's password")}
	addsSigningKey     = effects{grants("whoever holds the private key the right to sign commits as that user")}
	restoresSignIn     = effects{grants("the user the right to sign in, with all their memberships")}
)

// changesUser is the account of editing another user's account.
var changesUser = effects{
	grantsAdmin, grantsAuditor,
	revokes("the user's administrator rights").If("admin", "false"),
	revokes("the user's rights as an auditor").If("auditor", "false"),
	grants("the user access to every internal project").If("external", "false"),
	revokes("the user's access to internal projects").If("external", "true"),
	grants("the right to create top-level groups").If("can_create_group", "true"),
	overwrites("the user's password").If("password"),
	overwrites("the address to which password resets go").If("email"),
	overwrites("the username, which moves all the user's personal projects").If("username"),
	grants("the account to whoever has that identity at the provider").If("extern_uid"),
	exposes("the user's profile and activity to everyone").If("private_profile", "false"),
	exposes("the address on the user's profile").If("public_email"),
}
