// Safari before 16.4 cannot read Swagger UI's script.
if (window.SwaggerUIBundle) {
  SwaggerUIBundle({
    url: "/openapi.json",
    dom_id: "#api",
    deepLinking: true,
    // Of a long list only the rows in sight are drawn, so it opens as its table of contents.
    docExpansion: "none",
    defaultModelsExpandDepth: 0,
    // The default would send the description to a validator on the internet.
    validatorUrl: null,
  });
} else {
  document.getElementById("too-old").hidden = false;
}
