# What the runner prints. Words in angle brackets are filled in.
log: |
  Running with gitlab-runner 18.9.0 (4d7093e1)<reset>
    on acme-docker-1 x7Kp2mQz, system ID: s_5f1c0a9e33b2<reset>
  section_start:<start>:prepare_executor<clear><cyan>Preparing the "docker" executor<reset>
  Using Docker executor with image golang:1.26 ...<reset>
  Pulling docker image golang:1.26 ...<reset>
  section_end:<start>:prepare_executor<clear>section_start:<start>:prepare_script<clear><cyan>Preparing environment<reset>
  Running on runner-x7kp2mqz-concurrent-0 via acme-docker-1...
  section_end:<start>:prepare_script<clear>section_start:<start>:get_sources<clear><cyan>Getting source from Git repository<reset>
  <green>Fetching changes with git depth set to 20...<reset>
  Reinitialized existing Git repository in /builds/<project>/.git/
  <green>Checking out <sha> as detached HEAD (ref is <ref>)...<reset>
  <green>Skipping Git submodules setup<reset>
  section_end:<start>:get_sources<clear>section_start:<start>:restore_cache<clear><cyan>Restoring cache<reset>
  <green>Checking cache for default-non_protected...<reset>
  <green>Successfully extracted cache<reset>
  section_end:<start>:restore_cache<clear>section_start:<start>:step_script<clear><cyan>Executing "step_script" stage of the job script<reset>
  <commands><output>section_end:<end>:step_script<clear>section_start:<end>:after_script<clear><cyan>Running after_script<reset>
  <green>Running after script...<reset>
  <green>$ docker compose down --volumes<reset>
   Container shop-mail-1  Stopping
   Container shop-cache-1  Stopping
   Container shop-db-1  Stopping
   Container shop-mail-1  Removed
   Container shop-cache-1  Removed
   Container shop-db-1  Removed
   Volume shop_data  Removed
   Network shop_default  Removed
  section_end:<end>:after_script<clear>section_start:<end>:upload_artifacts<clear><cyan>Uploading artifacts<reset>
  <green>Uploading artifacts...<reset>
  reports/: found 2 matching artifact files and directories<reset>
  Uploading artifacts as "archive" to coordinator... 201 Created<reset>
  section_end:<end>:upload_artifacts<clear>section_start:<end>:cleanup_file_variables<clear><cyan>Cleaning up project directory and file based variables<reset>
  section_end:<end>:cleanup_file_variables<clear><verdict>

# A job passes unless it has a failure whose file, in the job's commit, contains the text.
scripts:
  - job: lint
    output: "0 issues.\n"
    failure:
      file: cart/discount.go
      contains: "var Discount_codes"
      output: |
        cart/discount.go:5:5: var-naming: don't use underscores in Go names; var Discount_codes should be DiscountCodes (revive)
        1 issues:
        * revive: 1
  - job: browser-tests # flaky: it passes on a retry
    output: "3 passed (4.1s)\n"
    failure:
      once: true
      output: |
        1) checkout.spec.ts:12:3 > pays by card
           TimeoutError: the button "Pay" did not appear within 5000 ms
        1 failed, 2 passed (9.3s)
  - job: unit-tests
    tests:
      - example.com/shop/cart TestAddItem
      - example.com/shop/cart TestRemoveItem
      - example.com/shop/cart TestTotal
      - example.com/shop/cart TestTotalWithShipping
      - example.com/shop/catalog TestLoadProducts
      - example.com/shop/catalog TestFindBySKU
      - example.com/shop/catalog TestStockLevels
      - example.com/shop/checkout TestPayByCard
      - example.com/shop/checkout TestDeclinedCard
      - example.com/shop/checkout TestReceiptEmail
      - example.com/shop/shipping TestFlatRate
      - example.com/shop/shipping TestFreeOverFifty
    output: |
      ok  	example.com/shop/cart	0.031s
      ok  	example.com/shop/catalog	0.031s
      ok  	example.com/shop/checkout	0.031s
      ok  	example.com/shop/shipping	0.031s
    failure:
      file: cart/discount.go
      contains: cents / 100 * percent
      tests:
        TestTotal: "cart_test.go:14: Total() with code SAVE15 on 1999 cents = 1714, want 1699"
      output: |
        === RUN   TestAddItem
        --- PASS: TestAddItem (0.01s)
        === RUN   TestRemoveItem
        --- PASS: TestRemoveItem (0.01s)
        === RUN   TestTotal
            cart_test.go:14: Total() with code SAVE15 on 1999 cents = 1714, want 1699
        --- FAIL: TestTotal (0.01s)
        === RUN   TestTotalWithShipping
        --- PASS: TestTotalWithShipping (0.01s)
        FAIL
        FAIL	example.com/shop/cart	0.042s
        === RUN   TestLoadProducts
        --- PASS: TestLoadProducts (0.01s)
        === RUN   TestFindBySKU
        --- PASS: TestFindBySKU (0.01s)
        === RUN   TestStockLevels
        --- PASS: TestStockLevels (0.01s)
        PASS
        ok  	example.com/shop/catalog	0.031s
        === RUN   TestPayByCard
        --- PASS: TestPayByCard (0.01s)
        === RUN   TestDeclinedCard
        --- PASS: TestDeclinedCard (0.01s)
        === RUN   TestReceiptEmail
        --- PASS: TestReceiptEmail (0.01s)
        PASS
        ok  	example.com/shop/checkout	0.031s
        === RUN   TestFlatRate
        --- PASS: TestFlatRate (0.01s)
        === RUN   TestFreeOverFifty
        --- PASS: TestFreeOverFifty (0.01s)
        PASS
        ok  	example.com/shop/shipping	0.031s
        FAIL
