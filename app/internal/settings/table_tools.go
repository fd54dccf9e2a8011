package settings

func (s *Settings) safetySettings() []setting {
	return []setting{
		both("READ_ONLY", toggle(&s.Engine.ReadOnly), "",
			"Remove every action that writes."),
		both("SAFE_MODE", toggle(&s.Engine.SafeMode), "",
			"Answer a write with the request that it would send, and send nothing."),
		both("NO_DESTRUCTIVE", toggle(&s.Engine.NoDestructive), "",
			"Remove destructive actions."),
		both("YOLO_MODE", toggle(&s.Engine.SkipConfirmation), "",
			"Run destructive actions without confirmation."),
		both("EXCLUDE_TOOLS", list(&s.Engine.Exclude, "NAMES", asIs), "",
			"A comma list of meta-tools, individual tools or action IDs to remove."),
		both("INCLUDE_TOOLS", list(&s.Engine.Include, "NAMES", asIs), "",
			"A comma list of the only ones to keep, named in the same way. An exclusion wins."),
		both("ALLOWED_NAMESPACES", list(&s.Engine.AllowedNamespaces, "PATHS", asIs), "",
			"A comma list of the groups and projects that calls may touch."),
		both("IGNORE_SCOPES", toggle(&s.Engine.IgnoreScopes), "",
			"Offer every action, whatever the token's scopes or fine-grained grant."),
		both("REVEAL_SECRETS", toggle(&s.Engine.RevealSecrets), "",
			"Show variable values, tokens and other secrets in results."),
	}
}

func (s *Settings) toolsSettings() []setting {
	return []setting{
		both("TOOL_SURFACE", choice(&s.ToolSurface, "dynamic", "split", "meta", "individual"), "dynamic",
			"Two tools that find and run actions, those and one that only reads, one tool a domain, "+
				"or one tool an action."),
		both("RESULT_FORMAT", choice(&s.ResultFormat, "both", "text", "json"), "both",
			"Whether a tool's result is Markdown, structured content or both. Each is complete alone."),
		both("CAPABILITY_SURFACE", choice(&s.CapabilitySurface, "full", "minimal"), "full",
			"minimal drops prompts, subscriptions and all resources but the tool manifest."),
		both("META_PARAM_SCHEMA", choice(&s.MetaSchema, "opaque", "compact", "full"), "opaque",
			"What a meta-tool's schema lists: action names, parameter names too, or everything."),
		both("DEFAULT_PROJECT", text(&s.Engine.DefaultProject, "PROJECT"), "",
			"The project of a call that names none."),
		both("MAX_RESULT_BYTES", size(&s.Engine.MaxResultBytes), "40000",
			"A longer result is cut, and gives the call that continues it."),
		both("EMBEDDED_RESOURCES", toggle(&s.EmbedResources), "",
			"Embed the matching resource in the result of a get, which doubles its size."),
		both("CLIENT_COMPAT", choice(&s.ClientCompat, "auto", "off"), "auto",
			"Round content priorities for Codex, which rejects fractions."),
		both("DESCRIPTION_SUBSTITUTIONS", verbatim(&s.Substitutions, "PAIRS"), "",
			"A comma list of old=new rewrites of listed descriptions, for strict gateways. A backslash "+
				"escapes a comma, an equals sign or itself."),
		both("ACTION_TIMEOUT", duration(&s.ActionTimeout), "65m",
			"The longest that one action may take. 0 is no limit."),
	}
}

func (s *Settings) filesSettings() []setting {
	return []setting{
		both("ALLOWED_UPLOAD_DIRS", s.folders(&s.UploadDirs), "",
			"Folders that uploads may read, besides the working and temporary ones. Separate them with "+
				"commas, or as in PATH."),
		both("ALLOWED_DOWNLOAD_DIRS", s.folders(&s.DownloadDirs), "",
			"Folders that downloads may write to, likewise."),
		both("UPLOAD_MAX_FILE_SIZE", size(&s.Engine.MaxUploadBytes), "2GB",
			"The largest upload."),
	}
}
