// Starts Swagger UI, which docs.html loads as a global.

SwaggerUIBundle({
  dom_id: "#docs",
  url: new URL("openapi.json", location.href).href,
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
});
