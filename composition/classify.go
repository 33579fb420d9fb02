package composition

import (
	"slices"

	"github.com/ambit/ambit/discover/inventory"
)

// defaultAssurance is the tier of an action that needs a receipt and is in no category.
const defaultAssurance = "class_a"

// classify applies the precedence: a high-risk category, then any sign of a
// change of state, then doubt, and only then a read.
func classify(t *tool) Classification {
	stated := t.stated
	if risk, fact := riskOf(t); risk != nil {
		return Classification{
			Decision: Gate, ReceiptRequired: true, Category: risk.ID, Label: risk.Label,
			AssuranceClass: risk.AssuranceClass, RequiredFields: risk.RequiredFields, Why: risk.Why,
			Reason: sentence(risk.Label, fact.Evidence[0]), Confidence: confidenceOf(fact),
		}
	}
	if stated.change != nil {
		return failClosed(sentence("It may change state", *stated.change), inventory.Medium)
	}
	for i := range t.Can {
		if can := &t.Can[i]; !can.Indirect && terms().Changing[can.Name] {
			return failClosed(sentence("It may change state", can.Evidence[0]), confidenceOf(can))
		}
	}
	switch {
	case stated.doubt != nil:
		return failClosed(sentence("It may do more than read", *stated.doubt), inventory.Low)
	case t.Unfollowed:
		return failClosed("Ambit does not follow calls in its language.", inventory.Low)
	case t.Unknown != nil:
		return failClosed("It calls "+t.Unknown[0].Name+", a library that Ambit does not know.", inventory.Low)
	case stated.read == nil:
		return failClosed("Nothing shows that it only reads.", inventory.Low)
	}
	passed := Classification{
		Decision:   PassThrough,
		Reason:     sentence("No sign of a change was found", *stated.read),
		Confidence: inventory.Low,
	}
	if t.Handler != nil || t.Route != nil {
		passed.Confidence = inventory.Medium
	}
	return passed
}

// riskOf returns the first category that the tool is in. One that its name
// states comes before one that only its description or code shows.
func riskOf(t *tool) (first *Risk, evidence *Capability) {
	risks := terms().Risks
	for i := range risks {
		fact := t.facts.direct(risks[i].When)
		if fact != nil && fact.Evidence[0].Source == fromName {
			return &risks[i], fact
		}
		if fact != nil && first == nil {
			first, evidence = &risks[i], fact
		}
	}
	return first, evidence
}

func failClosed(reason string, confidence inventory.Confidence) Classification {
	return Classification{
		Decision: ReviewFailClosed, ReceiptRequired: true, AssuranceClass: defaultAssurance,
		Reason: reason, Confidence: confidence,
	}
}

// confidenceOf is high for a fact that rests on more than the wording of a name or description.
func confidenceOf(fact *Capability) inventory.Confidence {
	if terms().isTrait[fact.Name] || slices.ContainsFunc(fact.Evidence, func(e Evidence) bool {
		return e.Source == fromCode || e.Source == fromPrebuilt || e.Source == fromSettings
	}) {
		return inventory.High
	}
	return inventory.Medium
}

func sentence(claim string, evidence Evidence) string {
	return claim + ": " + evidence.String() + "."
}
