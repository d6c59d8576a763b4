// Starts Swagger UI, which docs.html loads as a global.

/** @typedef {{ requestBody?: { content: Record<string, unknown> } }} Operation */

/**
 * The form begins with a body's first type, so put text with its example before the file picker.
 * @param {{ paths: Record<string, Record<string, Operation>> }} api
 */
function withTextFirst(api) {
  for (const { requestBody: body } of Object.values(api.paths).flatMap(Object.values)) {
    const text = body?.content["text/plain"];
    if (text) body.content = { "text/plain": text, ...body.content };
  }
  return api;
}

void fetch("openapi.json")
  .then((answer) => answer.json())
  .then((api) =>
    SwaggerUIBundle({
      dom_id: "#docs",
      spec: { ...withTextFirst(api), servers: [{ url: new URL(".", location.href).href }] },
      validatorUrl: null,
      deepLinking: true,
      tryItOutEnabled: true,
    }),
  );
