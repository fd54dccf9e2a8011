// Package operations holds our GraphQL operations, and the documents that
// genqlient compiles from them. Run "make generate" after changing a .graphql file.
package operations
