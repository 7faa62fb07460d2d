// Modules that scripts/bundle.js makes.
declare module "built:*" {
  const text: string;
  export default text;
}
