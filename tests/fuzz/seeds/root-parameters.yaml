Shaders: [{ Stage: Compute, Entry: main }]
DispatchParameters:
  DispatchGroupCount: [1, 2, 1]
RuntimeSettings:
  DirectX:
    RootParameters:
      - { Kind: Constant, Name: Root }
      - Kind: DescriptorTable
      - Kind: RootDescriptor
        Resource: { Name: Data, Kind: RWByteAddressBuffer }
Buffers:
  - { Name: Root, Format: UInt64, Data: [18446744073709551615] }
  - { Name: Data, Format: Bool, ZeroInitSize: 8 }
DescriptorSets: []
