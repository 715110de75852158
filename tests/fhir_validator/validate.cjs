// A resource on each line in, its faults on a line out. Medplum checks R4's structure and formats,
// and the invariants of resources. It leaves bindings to FHIR.js, and the invariants of data types
// to HL7's FHIRPath engine.
const fhirpath = require("fhirpath");
const r4 = require("fhirpath/fhir-context/r4");
const medplum = require("@medplum/core");
const { readJson } = require("@medplum/definitions");
const fhir = new (require("fhir").Fhir)();

for (const part of ["types", "resources"]) {
  medplum.indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${part}.json`));
}

const invariants = readJson("fhir/r4/profiles-types.json")
  .entry.map(({ resource }) => resource)
  .filter((type) => type.kind === "complex-type" && type.derivation === "specialization")
  .flatMap((type) =>
    (type.differential.element[0].constraint ?? []).map(({ key, expression }) => ({
      key,
      type: type.type,
      breaks: fhirpath.compile(`(${expression}) = false`, r4, { traceFn() {} }),
    })),
  );

function byFhirPath(resource) {
  const nodes = fhirpath.evaluate(resource, "descendants()", {}, r4, { resolveInternalTypes: false });
  const types = fhirpath.types(nodes);
  return invariants
    .filter(({ type, breaks }) =>
      nodes.some((node, at) => types[at] === `FHIR.${type}` && breaks(node, { rootResource: resource })[0]),
    )
    .map(({ key }) => key);
}

function byMedplum(resource) {
  try {
    return medplum.validateResource(resource);
  } catch (error) {
    return error.outcome.issue;
  }
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const resource = JSON.parse(line);
  const { messages } = fhir.validate(resource, { errorOnUnexpected: true });
  const faults = [
    ...byMedplum(resource).map((issue) => `${issue.expression}: ${issue.details.text}`),
    ...byFhirPath(resource),
    ...messages.filter((m) => m.severity === "error").map((m) => `${m.location}: ${m.message}`),
  ];
  console.log(JSON.stringify(faults));
});
