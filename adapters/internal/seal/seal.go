// Package seal encrypts the values that clients carry for the server, so that
// replicas share a key and no store.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
)

var encoding = base64.RawURLEncoding.Strict()

// Box seals values of one type, for one purpose, with AES-256-GCM. It is safe
// for concurrent use.
type Box[T any] struct{ keys []cipher.AEAD }

// New returns a Box that seals with secret, and also opens what one of the
// fallbacks sealed. Each purpose has keys of its own, so a value that was sealed
// for one never passes for another.
func New[T any](purpose, secret string, fallbacks ...string) Box[T] {
	var box Box[T]
	for _, secret := range append([]string{secret}, fallbacks...) {
		// None of these can fail with a key of this size.
		key, _ := hkdf.Key(sha256.New, []byte(secret), nil, purpose, 32)
		block, _ := aes.NewCipher(key)
		aead, _ := cipher.NewGCMWithRandomNonce(block)
		box.keys = append(box.keys, aead)
	}
	return box
}

// Seal returns a text that is safe in a URL, a header and a cookie. The binding
// is not part of it, and Open must be given the same.
func (b Box[T]) Seal(value T, binding string) string {
	plain, err := json.Marshal(value)
	if err != nil {
		panic(err) // T is not a type for JSON.
	}
	return encoding.EncodeToString(b.keys[0].Seal(nil, nil, plain, []byte(binding)))
}

// Open reports false for any text but one that Seal returned.
func (b Box[T]) Open(text, binding string) (value T, ok bool) {
	sealed, err := encoding.DecodeString(text)
	// Decoding skips line breaks, which would give one value many spellings.
	if err != nil || strings.ContainsAny(text, "\r\n") {
		return value, false
	}
	for _, key := range b.keys {
		if plain, err := key.Open(nil, nil, sealed, []byte(binding)); err == nil {
			ok = json.Unmarshal(plain, &value) == nil
			return value, ok
		}
	}
	return value, false
}
