- request: Find an hour for Tom and Chen
  input: { attendees: [Tom, Chen], minutes: 60 }
  error:
    kind: business
    message: '"Chen" could be Chen Jing (chenjing@larkfield.example), Chen Wei (chenwei@larkfield.example). Ask the user which one.'
  note: Use full names where two people share one.
