declare module '*?lzma' {
  const base64: string;
  export default base64;
}
