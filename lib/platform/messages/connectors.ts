export const CONNECTORS = {
  "connection.not_added": 'No connection named "{name}". An admin must add it under Connections.',
  "connection.not_found": 'No connection named "{name}". Add it under Connections{hasNearest, select, true {, or pick one of: {nearest}} other {}}.',
  "connection.unreadable": '"{name}" was saved under another SKILLYARD_SECRET. Enter it again under Connections.',
  "connection.wrong_type": '"{name}" is a connection of type {actual}, and the {action} action needs one of type {type}.',
} as const;
