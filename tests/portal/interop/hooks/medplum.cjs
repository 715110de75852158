// Medplum's client discovers the services, fills our prefetch templates from a FHIR server, and calls.
globalThis.WebSocket ??= class {}; // It names this, which Node has only from version 22.
const { MedplumClient, buildCdsRequest } = require("@medplum/core");

const { fhir, services, tokens, context } = JSON.parse(process.argv[2]);
const signed = (url, options) => {
  const headers = { ...options.headers, Authorization: `Bearer ${tokens[url] ?? "none"}` };
  return fetch(url, { ...options, headers });
};
const medplum = new MedplumClient({ baseUrl: fhir, fhirUrlPath: "fhir", cdsServicesUrl: services, fetch: signed });

(async () => {
  const answers = {};
  for (const service of (await medplum.getCdsServices()).services) {
    const request = await buildCdsRequest(medplum, { resourceType: "Practitioner", id: "doctor" }, service, context);
    answers[service.id] = await medplum.callCdsService(service.id, request);
  }
  console.log(JSON.stringify(answers));
})();
