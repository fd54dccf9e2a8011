# The company's history, oldest first, as API requests: "do" is days ago, user,
# method and path, and the other keys are the parameters. Shorthands:
#   shop/...              /projects/acme%2Fshop/...
#   LAST                  the project's newest thread
#   due_date, start_date  days from today
#   position              gets the merge request's SHAs, and old_path from new_path
#   actions               "create: PATH" and the like; "replace" lists old and new
#                         texts in pairs; "row" is repeated "rows" times
- {do: 200 - POST /users, username: alex, name: Alex Example}
- {do: 200 - POST /users, username: ana, name: Ana Sample}
- {do: 200 - POST /users, username: ben, name: Ben Demo}
- {do: 200 - POST /users, username: chloe, name: Chloe Mock}
- {do: 200 - POST /users, username: dmitri, name: Dmitri Placeholder}
- {do: 180 alex POST /groups, name: Acme, path: acme, description: The sample company of the demo}
- {do: 180 alex POST /groups/acme/members, username: alex, access_level: 50}
- {do: 180 alex POST /groups/acme/members, username: ana, access_level: 40}
- {do: 180 alex POST /groups/acme/members, username: ben, access_level: 30}
- {do: 180 alex POST /groups/acme/members, username: chloe, access_level: 30}
- {do: 180 alex POST /groups/acme/labels, name: "priority::high", color: "#d9534f", description: Do this first}
- {do: 180 alex POST /groups/acme/variables, key: REGISTRY_USER, value: acme-ci}
- {do: 170 alex POST /projects, name: shop, namespace_id: 10, description: The Acme web shop, topics: [go, ecommerce],
   only_allow_merge_if_pipeline_succeeds: true, only_allow_merge_if_all_discussions_are_resolved: true}
- {do: 170 alex POST shop/members, username: dmitri, access_level: 20}
- {do: 170 alex POST shop/labels, name: bug, color: "#dc143c", description: Something is broken}
- {do: 170 alex POST shop/labels, name: feature, color: "#009966", description: Something new for customers}
- {do: 170 alex POST shop/labels, name: docs, color: "#6699cc"}
- {do: 170 alex POST shop/labels, name: wontfix, color: "#808080"}
- do: 169 alex POST shop/repository/commits
  branch: main
  commit_message: "feat: start the shop"
  actions:
    - {create: README.md, content: "# Acme shop\n\nThe web shop of Acme, a sample company.\n\n## Run it\n\n    go run .\n"}
    - {create: go.mod, content: "module example.com/shop\n\ngo 1.26\n"}
    - {create: config/shop.yml, content: "currency: EUR\nsession_minutes: 30\nfree_shipping_from: 5000\n"}
    - {create: .gitlab/issue_templates/Bug.md, content: "## What happened\n\n## What you expected\n\n## Steps\n"}
    - {create: data/products.csv, content: "sku,name,price_cents,stock\n", rows: 1999, row: "SKU-%04[1]d,Widget %[1]d,%[2]d,%[3]d\n"}
    - create: cart/cart.go
      content: |
        // Package cart holds what a customer is about to buy.
        package cart

        // Item is one line of a cart. Prices are in cents.
        type Item struct {
        	SKU      string
        	Price    int
        	Quantity int
        }

        // Cart is a customer's selection.
        type Cart struct {
        	Items []Item
        }

        // Add puts an item in the cart.
        func (c *Cart) Add(item Item) {
        	c.Items = append(c.Items, item)
        }

        // Count returns the number of pieces.
        func (c *Cart) Count() int {
        	count := 0
        	for _, item := range c.Items {
        		count += item.Quantity
        	}
        	return count
        }

        // Total returns the amount to pay, in cents.
        func (c *Cart) Total() int {
        	total := 0
        	for _, item := range c.Items {
        		total += item.Price
        	}
        	return total
        }
    - create: cart/cart_test.go
      content: |
        package cart

        import "testing"

        func TestTotal(t *testing.T) {
        	var c Cart
        	c.Add(Item{SKU: "SKU-0001", Price: 1999, Quantity: 1})
        	if got := c.Total(); got != 1999 {
        		t.Errorf("Total() = %d, want 1999", got)
        	}
        }
    - create: cart/util.go
      content: |
        package cart

        import "fmt"

        // Format writes cents as an amount in euros.
        func Format(cents int) string {
        	euros, rest := cents/100, cents%100
        	return fmt.Sprintf("%d.%02d EUR", euros, rest)
        }
- {do: 169 alex POST shop/protected_branches, name: main}
- {do: 160 alex POST shop/wikis, title: home, content: "# Acme shop\n\nStart with [the servers](ops/servers).\n"}
- {do: 160 ana POST shop/wikis, title: ops/servers, content: "# Servers\n\n- web-1 serves the shop\n- db-1 holds the orders\n\nBackups run at 02:00 UTC.\n"}
- {do: 150 ana POST shop/variables, key: DATABASE_URL, value: "postgres://db-1.example.com/shop", environment_scope: production, protected: true}
- {do: 150 ana POST shop/variables, key: DATABASE_URL, value: "postgres://db-2.example.com/shop", environment_scope: staging}
- {do: 150 ana POST shop/variables, key: PAYMENT_KEY, value: sample-payment-key, masked: true}
- {do: 150 ana POST shop/hooks, url: "https://chat.example.com/hooks/shop", merge_requests_events: true, pipeline_events: true}
- {do: 150 ana POST shop/deploy_keys, title: Production server, key: ssh-ed25519 AAAAsampleKeyOfTheDemo deploy@example.com,
   fingerprint: "00:11:22:33:44:55:66:77:88:99:aa:bb:cc:dd:ee:ff"}
- {do: 150 ana POST shop/environments, name: production, slug: production, tier: production, external_url: "https://shop.example.com"}
- {do: 150 alex POST shop/boards, name: Development}
- {do: 140 alex POST /snippets, title: Reset the local database, file_name: reset.sh, content: "dropdb shop && createdb shop\n"}
- {do: 140 ben POST shop/snippets, title: Orders by day, file_name: orders.sql, content: "SELECT day, count(*) FROM orders GROUP BY day;\n"}
- {do: 100 alex POST shop/milestones, title: v1.1, description: Correct totals and shipping, due_date: -45}
- {do: 85 alex POST shop/releases, tag_name: v1.0.0, ref: main, tag_message: First release, description: The shop opens.}
- {do: 80 dmitri POST shop/issues, title: Cart total ignores the quantity, description: Two widgets cost the same as one., labels: bug, assignee_ids: [3], milestone_id: 301}
- {do: 75 dmitri POST shop/issues, title: Support gift wrapping, description: Customers ask for it every December., labels: feature}
- {do: 70 ben POST shop/repository/commits, branch: fix/quantity, start_branch: main, commit_message: "fix(cart): multiply the price by the quantity\n\nCloses #1",
   actions: [{update: cart/cart.go, replace: [total += item.Price, total += item.Price * item.Quantity]}]}
- do: 69.5 ana POST shop/repository/commits
  branch: fix/quantity
  commit_message: "ci: test in a child pipeline"
  actions:
    - create: .gitlab-ci.yml
      content: |
        stages: [build, test, deploy]

        default:
          image: golang:1.26
          after_script: docker compose down --volumes

        build:
          stage: build
          script: go build ./...

        lint:
          script: golangci-lint run
          allow_failure: true

        backend:
          trigger:
            include: ci/backend.yml
            strategy: depend

        deploy:
          stage: deploy
          script: ./deploy.sh
          when: manual
    - {create: ci/backend.yml, content: "unit-tests:\n  script: go test -v ./...\n\nvet:\n  script: go vet ./...\n"}
- {do: 69 ben POST shop/merge_requests, source_branch: fix/quantity, target_branch: main, title: Count the quantity in the cart total,
   description: "Closes #1", labels: bug, milestone_id: 301, reviewer_ids: [1], remove_source_branch: true}
- {do: 68 alex POST shop/merge_requests/1/approve}
- {do: 68 alex PUT shop/merge_requests/1/merge}
- {do: 60 alex POST /projects, name: mobile, namespace_id: 10, description: The Acme app for phones, initialize_with_readme: true}
- {do: 50 alex PUT shop/milestones/301, state_event: close}
- {do: 50 alex POST shop/releases, tag_name: v1.1.0, ref: main, description: The cart counts quantities.}
- {do: 49 alex POST shop/milestones, title: v1.3, description: Discount codes and safer sessions, start_date: -20, due_date: 10}
- {do: 49 alex POST /groups/acme/milestones, title: Mobile launch, description: The app reaches the stores, start_date: -30, due_date: 40}
- {do: 48 alex POST /todos/mark_as_done}
- {do: 45 chloe POST shop/repository/commits, branch: spike/wishlist, start_branch: main, commit_message: wip,
   actions: [{create: wishlist/wishlist.go, content: "package wishlist\n\n// TODO: store the lists somewhere.\n"}]}
- {do: 44 chloe POST shop/merge_requests, source_branch: spike/wishlist, target_branch: main, title: "Draft: Wish lists", labels: feature}
- {do: 30 ana POST shop/issues, title: Document how to run the tests, labels: docs, assignee_ids: [4], milestone_id: 302}
- {do: 26 chloe POST shop/repository/commits, branch: docs/tests, start_branch: main, commit_message: update readme,
   actions: [{update: README.md, replace: ["    go run .\n", "    go run .\n\n## Test it\n\n    go test ./...\n"]}]}
- {do: 26 chloe POST shop/merge_requests, source_branch: docs/tests, target_branch: main, title: Explain how to run the tests,
   description: "Closes #3", labels: docs, milestone_id: 302, reviewer_ids: [2]}
- {do: 23 ana PUT shop/merge_requests/3/merge}
- {do: 20 dmitri POST shop/issues, title: Sessions expire during checkout, description: "Slow customers lose their cart.\n\n- [x] Reproduce it\n- [ ] Choose a new limit",
   labels: "bug,priority::high", assignee_ids: [1], milestone_id: 302, due_date: -3}
- {do: 19 ana POST shop/issues, title: Discount codes, description: Marketing wants codes such as SAVE15 for the spring sale., labels: feature,
   assignee_ids: [3], milestone_id: 302, due_date: 7}
- {do: 18 ben POST shop/issues/5/notes, body: I will start with percentages and leave fixed amounts for later.}
- {do: 16 ben POST shop/repository/commits, branch: fix/session-length, start_branch: main, commit_message: fix stuff,
   actions: [{update: config/shop.yml, replace: ["session_minutes: 30", "session_minutes: 120"]}]}
- {do: 16 ben POST shop/merge_requests, source_branch: fix/session-length, target_branch: main, title: Keep sessions for two hours,
   description: "Related to #4", labels: bug, assignee_ids: [3], reviewer_ids: [2], milestone_id: 302}
- {do: 15 ben POST shop/issues/5/add_spent_time, duration: 3h, summary: Percentages}
- {do: 12 ana POST shop/repository/commits, branch: main, commit_message: "feat(config)!: count sessions in seconds\n\nBREAKING CHANGE: session_minutes is now session_seconds.",
   actions: [{update: config/shop.yml, replace: ["session_minutes: 30", "session_seconds: 1800"]}]}
- {do: 11 alex POST shop/releases, tag_name: v1.2.0, ref: main, description: Sessions are set in seconds.}
- {do: 11 alex POST shop/repository/branches, branch: stable/1.2, ref: v1.2.0}
- {do: 11 alex POST shop/deployments, environment: production, ref: v1.2.0, status: success}
- {do: 6 alex POST shop/repository/commits, branch: feat/free-shipping, start_branch: main, commit_message: "feat(shipping): ship large orders for free",
   actions: [{create: shipping/shipping.go, content: "package shipping\n\n// Cost returns the postage for an order, in cents.\nfunc Cost(total int) int {\n\tif total >= 5000 {\n\t\treturn 0\n\t}\n\treturn 490\n}\n"}]}
- {do: 6 alex POST shop/merge_requests, source_branch: feat/free-shipping, target_branch: main, title: Free shipping from 50 euros,
   labels: feature, reviewer_ids: [2], milestone_id: 302, remove_source_branch: true}
- {do: 5 ana POST shop/merge_requests/5/approve}
- {do: 5 alex POST shop/merge_requests/5/add_spent_time, duration: 1h30m}
- {do: 4.5 alex PUT shop/merge_requests/5/merge}
- {do: 4 chloe POST shop/repository/commits, branch: ci/security-scan, start_branch: main, commit_message: Added scan.,
   actions: [{update: .gitlab-ci.yml, replace: ["\ndeploy:\n", "\nscan:\n  stage: security\n  script: govulncheck ./...\n\ndeploy:\n"]}]}
- {do: 4 chloe POST shop/merge_requests, source_branch: ci/security-scan, target_branch: main, title: Scan dependencies in CI, assignee_ids: [4], reviewer_ids: [2]}
- {do: 3.5 chloe POST mobile/issues, title: Show the cart on the home screen, labels: "priority::high", assignee_ids: [1], milestone_id: 303, due_date: 14}
- {do: 3.5 chloe POST mobile/issues, title: Choose an app icon, milestone_id: 303}
- {do: 3.2 chloe PUT mobile/issues/2, state_event: close}
- {do: 3 chloe POST mobile/repository/commits, branch: feat/login, start_branch: main, commit_message: "feat: add the sign-in screen",
   actions: [{create: src/auth/login.ts, content: "export function canSignIn(email: string): boolean {\n  return email.includes(\"@\");\n}\n"}]}
- {do: 3 chloe POST mobile/merge_requests, source_branch: feat/login, target_branch: main, title: Add the sign-in screen, reviewer_ids: [1], milestone_id: 303}
- {do: 3 ana POST /projects, name: handbook, namespace_id: 10}
- {do: 3 ben POST shop/issues/5/add_spent_time, duration: 2h, summary: Rounding}
- {do: 3 ben POST shop/issues/4/add_spent_time, duration: 45m}
- {do: 2.5 alex POST shop/repository/commits, branch: docs/contributing, start_branch: main, commit_message: "docs: add a guide for contributors",
   actions: [{create: CONTRIBUTING.md, content: "# Contributing\n\nOpen a merge request and ask one person for a review.\n"}]}
- {do: 2.5 alex POST shop/merge_requests, source_branch: docs/contributing, target_branch: main, title: Add a guide for contributors,
   labels: docs, assignee_ids: [1], reviewer_ids: [2]}
- {do: 2.2 ana POST shop/merge_requests/7/approve}
- {do: 2.1 ben POST shop/feature_flags, name: discount_codes, description: Accept discount codes at checkout, active: false}
- do: 2 ben POST shop/repository/commits
  branch: feat/discount-codes
  start_branch: main
  commit_message: "feat(cart): accept discount codes\n\nA code takes a percentage off the total.\n\nCloses #5"
  actions:
    - create: cart/discount.go
      content: |
        package cart

        import "strings"

        var Discount_codes = map[string]int{"SAVE15": 15, "WELCOME": 10}

        // discount returns what a code takes off an amount, to the nearest cent.
        func discount(cents int, code string) int {
        	percent := Discount_codes[strings.ToUpper(code)]
        	return cents / 100 * percent
        }
    - update: cart/cart.go
      replace: ["\tItems []Item\n", "\tItems []Item\n\t// Code is a discount code, or empty.\n\tCode string\n",
                "\treturn total\n", "\treturn total - discount(total, c.Code)\n"]
    - update: cart/cart_test.go
      replace: ["want 1999\", got)\n\t}\n",
                "want 1999\", got)\n\t}\n\n\tc.Code = \"SAVE15\"\n\tif got := c.Total(); got != 1699 {\n\t\tt.Errorf(\"Total() with code SAVE15 on 1999 cents = %d, want 1699\", got)\n\t}\n"]
- do: 1.9 ben POST shop/repository/commits
  branch: feat/discount-codes
  commit_message: "refactor(cart): name the money helpers"
  actions: [{move: cart/money.go, previous_path: cart/util.go, replace: [func Format, func FormatPrice, // Format, // FormatPrice]}]
- do: 1.8 ben POST shop/merge_requests
  source_branch: feat/discount-codes
  target_branch: main
  title: Accept discount codes in the cart
  description: "A code takes a percentage off the cart's total. It stays behind the `discount_codes` flag.\n\nCloses #5\n\n- [x] Tests added\n- [ ] Docs updated"
  labels: feature
  assignee_ids: [3]
  reviewer_ids: [1, 2]
  milestone_id: 302
- {do: 2 chloe POST mobile/issues/1/add_spent_time, duration: 4h, summary: Layout}
- {do: 1.5 ana POST shop/merge_requests/8/discussions, body: "Is anything still calling the old name?",
   position: {old_path: cart/util.go, new_path: cart/money.go, new_line: 6}}
- {do: 1.4 ben POST shop/merge_requests/8/discussions/LAST/notes, body: "No, I searched the whole project."}
- {do: 1.3 ana PUT shop/merge_requests/8/discussions/LAST, resolved: true}
- {do: 1.2 ana POST shop/merge_requests/8/discussions, body: "Dividing first drops the cents. Should this round instead?",
   position: {new_path: cart/discount.go, new_line: 10}}
- {do: 1 alex POST shop/issues/4/add_spent_time, duration: 30m, summary: Reading the logs}
- {do: 0.9 ben POST shop/merge_requests/8/notes, body: "The pipeline is red and I cannot see why. Could someone take a look?"}
- {do: 0.6 alex POST shop/issues, title: Receipts show the wrong currency sign, description: Seen on orders from Switzerland., labels: bug}
- {do: 0.4 alex POST shop/issues/4/notes, body: An hour should be enough. I will check how long checkouts take.}
- {do: 0.3 alex POST shop/merge_requests/4/draft_notes, note: The setting is in seconds on main now.}
