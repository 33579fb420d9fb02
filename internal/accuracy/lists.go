package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
)

// toolList is the tools that one commit of a repository is known to have.
type toolList struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	// Root is the folder to scan.
	Root     string `json:"root"`
	Language string `json:"language"`
	Tools    []struct {
		Name string `json:"name"`
	} `json:"tools"`
	// Optional names are neither missed nor extra.
	Optional []string `json:"optional"`

	set string
}

// readLists reads the named sets, or every set.
func readLists(folder string, sets []string) ([]toolList, error) {
	if len(sets) == 0 {
		sets = []string{"*"}
	}
	var lists []toolList
	for _, set := range sets {
		files, _ := filepath.Glob(filepath.Join(folder, set, "*.json"))
		if len(files) == 0 {
			return nil, fmt.Errorf("%s holds no tool lists", filepath.Join(folder, set))
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			list := toolList{set: filepath.Base(filepath.Dir(file))}
			if err := json.Unmarshal(data, &list); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			lists = append(lists, list)
		}
	}
	return lists, nil
}
