package composition

// Rule describes one kind of finding.
type Rule struct {
	ID           string   `yaml:"id"`
	Title        string   `yaml:"title"`
	Severity     Severity `yaml:"severity"`
	Category     string   `yaml:"category"`
	Description  string   `yaml:"description"`
	Remedy       string   `yaml:"remedy"`
	DoesNotProve string   `yaml:"does_not_prove"`
}
