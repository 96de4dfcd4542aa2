package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// file is served from memory: compressed if the browser can take that, and not at all if the browser
// has it already.
type file struct {
	contentType   string
	plain, zipped []byte
	hash          [sha256.Size]byte
}

func newFile(contentType string, content []byte) *file {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write(content) // a bytes.Buffer cannot fail
	_ = z.Close()
	return &file{contentType: contentType, plain: content, zipped: zipped.Bytes(), hash: sha256.Sum256(content)}
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	content, encoding := f.plain, "identity"
	if acceptsGzip(r) {
		content, encoding = f.zipped, "gzip"
		h.Set("Content-Encoding", encoding)
	}
	h.Set("Content-Type", f.contentType)
	h.Set("Vary", "Accept-Encoding")
	h.Set("Cache-Control", "no-cache") // keep it, but ask each time: the next server may have a newer build
	h.Set("ETag", fmt.Sprintf(`"%x-%s"`, f.hash[:12], encoding))
	h.Set("Uncompressed-Length", strconv.Itoa(len(f.plain))) // the page counts bytes after they are unpacked
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		name, weight, weighted := strings.Cut(offer, ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != "" // a weight of 0 is a refusal
		}
	}
	return false
}
