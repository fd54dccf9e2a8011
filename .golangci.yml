version: "2"
linters:
  enable: [bodyclose, depguard, errorlint, forbidigo, gocritic, lll, misspell, nilerr, revive, unconvert]
  settings:
    depguard:
      rules:
        core-is-pure:
          list-mode: lax
          files: ["**/core/**", "!$test"]
          allow: [net/url]
          deny:
            - {pkg: net, desc: core reaches the network only through ports}
            - {pkg: os, desc: core has no disk or environment}
            - {pkg: github.com/modelcontextprotocol, desc: MCP belongs to the adapters}
            - {pkg: gitlab.com/gitlab-org, desc: client-go belongs to the adapters}
            - {pkg: github.com/Khan/genqlient, desc: genqlient belongs to the adapters}
            - {pkg: go.uber.org/fx, desc: fx belongs to the app}
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/adapters, desc: imports point inward}
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/app, desc: imports point inward}
        steps-know-no-engine:
          files: ["**/core/internal/**", "**/core/action/**", "!$test"]
          deny:
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/core$, desc: the engine calls its steps and not the reverse}
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/core/workflow, desc: the kit is built on the engine}
        engine-knows-no-action:
          files: ["**/core/*.go", "**/core/internal/**", "**/core/action/**", "**/core/workflow/**", "!$test"]
          deny:
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog, desc: the engine is given its actions}
        product-has-no-test-code:
          files: ["**/core/**", "**/adapters/**", "**/app/**", "**/cmd/gitlab-mcp-*/**", "!$test"]
          deny:
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/test, desc: test/support is for tests and generators}
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest, desc: the fakes are for tests}
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/cmd, desc: imports point inward}
        adapters-point-inward:
          files: ["**/adapters/**", "!$test"]
          deny:
            - {pkg: github.com/gitlab-mcp-go/gitlab-mcp-server/app, desc: imports point inward}
            - {pkg: go.uber.org/fx, desc: fx belongs to the app}
    forbidigo:
      forbid:
        - pattern: ^(time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)|context\.With(Timeout|Deadline))$
          msg: core tells the time through the Clock port
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      ignore-rules: [cancelled, noteable]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: ^core/}
      - {linters: [forbidigo], path: _test\.go$}
      # The catalog is a table, in which a row reads best unbroken.
      - {linters: [lll], path: '^core/catalog/[^/]+\.go$'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
