/** The release of LLVM whose DirectX backend Dixel follows. */
export const llvmVersion = "21.1.8";
